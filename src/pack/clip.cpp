#include "tactus/pack/clip.hpp"

#include "pack/clip_data.hpp"
#include "pack/container.hpp"

namespace tactus {

std::string_view Clip::name() const {
  return data_->name;
}

Fixed Clip::length() const {
  return data_->length;
}

LoopMode Clip::loop_mode() const {
  return data_->tracks.loop;
}

std::size_t Clip::frame_count() const {
  return data_->frames.times().size();
}

std::size_t Clip::byte_size() const {
  std::size_t size = detail::section_entry_bytes + detail::encode_clip(*data_).size();
  if (!data_->tracks.is_default()) {
    size += detail::section_entry_bytes + detail::encode_tracks(data_->tracks).size();
  }
  return size;
}

}  // namespace tactus
