#include "tactus/bake/gather.hpp"

#include "math/text.hpp"
#include "pack/clip_data.hpp"
#include "pack/pack_data.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus {
namespace detail {
namespace {

std::uint32_t new_index_of(const Clip& nested, std::span<const ChosenClip> clips) {
  const auto found = std::ranges::find_if(clips, [&](const ChosenClip& chosen) {
    return chosen.pack->find_clip(chosen.clip) == &nested;
  });
  if (found == clips.end()) {
    refuse("it nests ", quote(nested.name()), ", which was not chosen");
  }
  return static_cast<std::uint32_t>(found - clips.begin());
}

Clip copy_of(const ChosenClip& chosen, const Pack& base, std::span<const ChosenClip> clips) {
  const Pack& pack = *chosen.pack;
  const Clip* clip = pack.find_clip(chosen.clip);
  if (clip == nullptr) {
    refuse("its pack has no such clip");
  }
  if (pack.tick_rate() != base.tick_rate() ||
      pack.rig().data().signature != base.rig().data().signature) {
    refuse("it was baked for another rig or tick rate");
  }
  // The copy's values point into the original, but only encoding reads it.
  ClipData data = clip->data();
  data.name = chosen.name;
  for (NestedKeys& keys : data.tracks.nested) {
    for (NestedKey& key : keys) {
      key.clip = key.clip == none ? none : new_index_of(pack.clips()[key.clip], clips);
    }
  }
  return Clip(std::make_shared<const ClipData>(std::move(data)));
}

}  // namespace
}  // namespace detail

Result<Pack> gather_clips(const Pack& base, std::span<const ChosenClip> clips) {
  return catch_input_error([&] {
    if (std::ranges::count(clips, nullptr, &ChosenClip::pack) != 0) {
      refuse("a chosen clip has no pack");
    }
    if (base.molang() != nullptr) {
      refuse("a Bedrock pack's clips cannot be taken apart; bake its files again");
    }
    std::vector<Clip> copies;
    for (const ChosenClip& chosen : clips) {
      within("clip " + quote(chosen.clip),
             [&] { copies.push_back(detail::copy_of(chosen, base, clips)); });
    }
    return or_refuse(Pack::from_bytes(
        detail::encode_pack(base.tick_rate(), base.rig().data(), copies, base.skins())));
  });
}

}  // namespace tactus
