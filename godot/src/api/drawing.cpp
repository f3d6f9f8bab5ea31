#include "api/api.hpp"
#include "tactus/math/real.hpp"

namespace tactus::godot {
namespace {

gd::Dictionary get_bands(Player& player) {
  return player.detail.bands();
}

void set_bands(Player& player, const gd::Dictionary& bands) {
  player.detail.set_bands(bands);
}

double get_distance(Player& player) {
  return player.detail.distance;
}

void set_distance(Player& player, double distance) {
  player.detail.distance = distance;
}

void draw_ahead(Player& player, double ticks) {
  player.draw_ahead(to_fixed(ticks));
}

}  // namespace

void bind_drawing(gd::ClassBinder& binder) {
  binder.group("Drawing");
  bind_setting<&Player::Settings::draws_smoothly>(
      binder, "smooth_drawing",
      "Whether each frame is drawn between the last two physics ticks. Bones and continuous "
      "properties are set after every [method Node._process], and put back before any script's "
      "next frame, so the game never sees those values. Transforms that the engine's own "
      "physics interpolation draws are left to it.");
  binder.property<&get_bands, &set_bands>(
      "lod_bands",
      "Ticks between poses, by distance: [code]{20.0: 2, 60.0: 8}[/code]. Only the bones are "
      "updated less often. Properties, method keys, root motion and hit shapes are never skipped.");
  binder.property<&get_distance, &set_distance>(
      "lod_distance",
      "The distance for [member lod_bands]. If it is negative, the distance from the camera to the "
      "root node is used.",
      unsaved);
  binder.method<&draw_ahead>("draw_ahead", {"ticks"},
                             "Draws this frame as the animation is [param ticks] from now. That "
                             "may be negative, and is kept below 1. Use it in place of [member "
                             "smooth_drawing] when you step the player yourself.");
  binder.method<&Player::end_frame>("_end_frame", {}, "");
  binder.method<&Player::put_back>("_put_back", {}, "");
  binder.method<&Player::end_physics_frame>("_end_physics_frame", {}, "");
  binder.method<&Player::put_all_back>("_put_all_back", {}, "");
}

}  // namespace tactus::godot
