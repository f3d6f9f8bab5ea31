#pragma once

#include <vector>

#include "import/pictures/codec.hpp"
#include "tactus/source/tracks.hpp"

// What the importers need to know of a texture's pixels.
namespace tactus::detail::bedrock {

/// How many frames of that shape, in any unit, fit in a picture's height. It need not be whole.
double frames_in(PictureSize picture, const source::Vector2& frame);

/// As the editor counts them.
double whole_frames_in(PictureSize picture, const source::Vector2& frame);

/// Says in constant time whether a part of a picture is neither clear nor solid.
class TranslucentTexels {
 public:
  explicit TranslucentTexels(const Picture& picture);

  /// The picture spans 0 to 1. Beyond that it repeats, or else its edge does.
  [[nodiscard]] bool any_within(const source::Vector2& low, const source::Vector2& high,
                                bool repeats) const;

 private:
  PictureSize size_;

  /// How many lie above and to the left of each corner. Empty if the picture has none.
  std::vector<std::uint32_t> sums_;
};

}  // namespace tactus::detail::bedrock
