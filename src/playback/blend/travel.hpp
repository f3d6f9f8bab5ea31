#pragma once

#include "playback/library/library_data.hpp"
#include "tactus/playback/motion.hpp"

// How far one clip's root motion goes, and how such moves join up.
namespace tactus::detail {

FineMotion followed_by(const FineMotion& first, const FineMotion& second);

/// For a raw Fixed distance. A wrap adds nothing: a lap goes on from where the last one ended.
FineMotion travel(const LibraryClip& clip, Playhead playhead, Wide distance);

Motion rounded(const FineMotion& motion);

}  // namespace tactus::detail
