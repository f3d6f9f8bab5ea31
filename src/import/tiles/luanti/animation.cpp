#include "import/tiles/luanti/animation.hpp"

#include <cmath>

#include "import/tiles/read_context.hpp"

namespace tactus::detail::tiles {
namespace {

/// Lua's numbers are cut to integers, and not refused.
std::uint32_t lua_count(const Json& json, std::string_view key, double otherwise) {
  const double number = json[key].number(otherwise);
  if (number < 0 || number > UINT16_MAX) {
    json[key].refuse_as_not("from 0 to 65535");
  }
  return static_cast<std::uint32_t>(number);
}

float lua_seconds(const Json& json, std::string_view key, double otherwise) {
  constexpr double longest = 2e6;
  const double seconds = json[key].number(otherwise);
  if (std::abs(seconds) > longest) {
    json[key].refuse_as_not("a time in seconds");
  }
  return static_cast<float>(seconds);
}

}  // namespace

LuantiAnimation LuantiAnimation::from_json(const Json& json) {
  const std::string type = json["type"].text();
  if (type == "vertical_frames") {
    return {Type::vertical_frames, lua_count(json, "aspect_w", 16), lua_count(json, "aspect_h", 16),
            lua_seconds(json, "length", 1)};
  }
  if (type == "sheet_2d") {
    return {Type::sheet_2d, lua_count(json, "frames_w", 0), lua_count(json, "frames_h", 0),
            lua_seconds(json, "frame_length", 0)};
  }
  if (!type.empty() && type != "none") {
    json["type"].refuse_as_not("vertical_frames or sheet_2d");
  }
  return {};
}

LuantiFrames luanti_frames(const LuantiAnimation& animation, PictureSize picture) {
  using Type = LuantiAnimation::Type;
  if (animation.type == Type::none) {
    return {.size = picture};
  }
  if (animation.width == 0 || animation.height == 0) {
    refuse(animation.type == Type::sheet_2d ? "it has a frame count of 0"
                                            : "the aspect of its frames has a 0 in it");
  }
  const float total_ms = 1000 * animation.seconds;
  if (animation.type == Type::sheet_2d) {
    return {std::uint64_t{animation.width} * animation.height,
            static_cast<std::int32_t>(total_ms),
            {picture.width / animation.width, picture.height / animation.height}};
  }
  const float unit = static_cast<float>(picture.width) / static_cast<float>(animation.width);
  const auto height = static_cast<std::uint64_t>(unit * static_cast<float>(animation.height));
  if (height == 0 || height > picture.height) {
    refuse("it has a frame count of 0: its frames are ", height, " pixels high, and the image is ",
           picture.width, " x ", picture.height);
  }
  const std::uint64_t count = picture.height / height;
  return {count,
          static_cast<std::int32_t>(total_ms / static_cast<float>(count)),
          {picture.width, static_cast<std::uint32_t>(height)}};
}

}  // namespace tactus::detail::tiles
