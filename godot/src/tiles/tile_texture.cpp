#include "tiles/tile_texture.hpp"

#include "project_settings.hpp"
#include "tiles/display.hpp"
#include "tiles/images.hpp"

namespace tactus::godot {

void TileTexture::follow_tile() {
  followed_.reset();
  uploaded_.reset();
  tile_ = nullptr;
  if (!resource_ || name_.empty()) {
    return;
  }
  // The inspector sets the name at each key that is typed.
  if (is_in_editor() &&
      (resource_->set() == nullptr || resource_->set()->find_tile(name_) == nullptr)) {
    return;
  }
  tile_ = &resource_->require_tile(name_);
  followed_ = std::make_shared<const TileSet>(resource_->require_set());
  TileDisplay::instance().subscribe(
      {.flipbook = tile_->flipbook,
       .options = {.shift_ms = phase_ms_, .reports_mixing = true},
       .owner = followed_,
       .target = self().id(),
       .show = [this](const gd::Handle& /*target*/, const ShownFrame& shown) {
         keep_alive([&] { show(shown); });
       }});
}

void TileTexture::show(const ShownFrame& shown) {
  const std::pair state(shown.frame, shown.mixed_ms);
  if (std::exchange(uploaded_, state) == state) {
    return;
  }
  frame_ = shown.frame;
  const Picture picture = followed_->shown_picture(*tile_, shown);
  const gd::Image image = color_image(picture, true);
  if (std::exchange(size_, picture.size) == picture.size) {
    self().update(image);
  } else {
    self().set_image(image);
  }
}

void TileTexture::restart() {
  const std::int64_t own_phase = tile_ != nullptr ? tile_->flipbook.options().phase_ms : 0;
  set_phase_ms(-static_cast<std::int64_t>(TileDisplay::instance().now().ms) - own_phase);
}

void TileTexture::set_tile_set(const SetHandle& resource) {
  const gd::Callable refresh(self().pointer(), "_refresh");
  if (resource_) {
    resource_.disconnect("changed", refresh);
  }
  resource_ = resource;
  if (resource_) {
    resource_.connect("changed", refresh);
  }
  follow_tile();
}

void TileTexture::set_tile(const std::string& name) {
  name_ = name;
  follow_tile();
}

void TileTexture::set_phase_ms(std::int64_t ms) {
  phase_ms_ = ms;
  follow_tile();
}

void TileTexture::bind() {
  using Self = TileTexture;
  auto binder = gd::ClassBinder::add<Self>(
      "A texture that plays one tile.",
      "For inventories, held and dropped items and 2D sprites: use it wherever a [Texture2D] goes. "
      "It shows the [TactusTileClock]'s time, in step with the same tile in the world, and is "
      "uploaded only when its picture changes. Share one among all that show the same thing.");
  binder.property<&Self::resource_, &Self::set_tile_set>(
      "tile_set", "Where the tile is.",
      {gd::PropertyStyle::Hint::resource, TileSetResource::class_name});
  binder.property<&Self::name_, &Self::set_tile>("tile", "The tile's name.");
  binder.property<&Self::phase_ms_, &Self::set_phase_ms>(
      "phase_ms", "How far it runs ahead of the shared clock. Luanti's clock ignores it.");
  binder.method<&Self::restart>(
      "restart", {}, "Sets [member phase_ms] so that it is now at its start, as a one-shot needs.");
  binder.method<&Self::frame_>("get_frame", {}, "Returns the frame that it shows.");
  binder.method<&Self::follow_tile>("_refresh", {}, "");
}

}  // namespace tactus::godot
