#pragma once

#include <bitset>

#include "tactus/flipbook/picture.hpp"
#include "tactus/source/model.hpp"

// Artists leave clear what a mesh does not show, which tells a model's own texture from others of
// its size. In all of this, `size` is what the geometry states, or zero if it states none.
namespace tactus::detail::bedrock {

inline constexpr std::uint32_t widest_texel_mask = 128;

/// A bit for each texel, or for each block of them in a large texture.
using TexelMask = std::bitset<std::size_t{widest_texel_mask} * widest_texel_mask>;

TexelMask shown_texels(const source::Mesh& mesh, PictureSize size);

/// Only the first frame of an animated texture counts.
TexelMask painted_texels(const Picture& picture, PictureSize size);

/// From 0, up to 1 where just the shown parts are painted.
double fit_of_texels(const TexelMask& shown, const TexelMask& painted, PictureSize size);

}  // namespace tactus::detail::bedrock
