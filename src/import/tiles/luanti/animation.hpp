#pragma once

#include <cstdint>

#include "import/json.hpp"
#include "tactus/flipbook/picture.hpp"

namespace tactus::detail::tiles {

/// The `animation` of a Luanti tile definition.
struct LuantiAnimation {
  enum class Type : std::uint8_t { none, vertical_frames, sheet_2d };

  /// It throws an InputError.
  static LuantiAnimation from_json(const Json& json);

  Type type = Type::none;

  /// The aspect of a strip's frames, or the columns and rows of a sheet.
  std::uint32_t width = 0;
  std::uint32_t height = 0;

  /// Of a whole strip, or of one frame of a sheet.
  float seconds = 0;

  friend bool operator==(const LuantiAnimation&, const LuantiAnimation&) = default;
};

struct LuantiFrames {
  std::uint64_t count = 1;

  /// Before the client narrows it to 16 bits.
  std::int32_t ms = 0;
  PictureSize size;
};

/// What Luanti makes of an animation on a picture, in its own 32-bit floats. It throws an
/// InputError where Luanti would divide by zero.
LuantiFrames luanti_frames(const LuantiAnimation& animation, PictureSize picture);

}  // namespace tactus::detail::tiles
