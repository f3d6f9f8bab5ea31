#include "tactus/pack/pack.hpp"

#include "math/text.hpp"
#include "pack/bedrock_data.hpp"
#include "pack/clip_data.hpp"
#include "pack/format/container.hpp"
#include "pack/pack_data.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus {
namespace detail {
namespace {

Result<int> decode_tick_rate(ByteSpan bytes) {
  ByteReader reader(bytes);
  const auto tick_rate = reader.read<std::int32_t>();
  if (!reader.finish() || tick_rate < 1 || tick_rate > limits::tick_rate) {
    return fail("its tick rate is out of range");
  }
  return tick_rate;
}

Result<void> add_clip(const SectionView& section, const SectionView* tracks, PackData& pack) {
  if (pack.clips.size() == limits::clips) {
    return fail("it has more than " + std::to_string(limits::clips) + " clips");
  }
  Result<ClipData> clip = decode_clip(section.payload, pack.rig.data());
  if (!clip) {
    return fail(clip.error());
  }
  clip->simulation_hash = hash_combine(clip->rig_signature, section.checksum);
  if (tracks != nullptr) {
    clip->simulation_hash = hash_combine(clip->simulation_hash, tracks->checksum);
    Result<Tracks> decoded = decode_tracks(tracks->payload, clip->length, pack.rig.joint_count());
    if (!decoded) {
      return fail("clip " + quote(clip->name), decoded.error());
    }
    clip->tracks = std::move(*decoded);
  }
  if (!pack.clip_names.add(clip->name)) {
    return fail("two clips are named " + quote(clip->name));
  }
  clip->index = static_cast<std::uint32_t>(pack.clips.size());
  pack.clips.emplace_back(std::make_shared<const ClipData>(std::move(*clip)));
  return {};
}

Result<void> add_skin(ByteSpan bytes, PackData& pack) {
  if (pack.skins.size() == limits::skins) {
    return fail("it has more than " + std::to_string(limits::skins) + " skins");
  }
  return decode_skin(bytes, pack.rig.data()).map([&](Skin&& skin) {
    pack.skins.push_back(std::move(skin));
  });
}

/// Takes the first of the sections, and with a clip the tracks that follow it.
Result<void> add_section(std::span<const SectionView>& sections, PackData& pack) {
  const SectionView& section = sections.front();
  const bool has_tracks =
      section.kind == clip_section && sections.size() > 1 && sections[1].kind == tracks_section;
  const SectionView* tracks = has_tracks ? &sections[1] : nullptr;
  sections = sections.subspan(has_tracks ? 2 : 1);
  // Saving puts the character last, and the pack's hash depends on the order.
  if (section.kind.simulation &&
      std::ranges::count(pack.kept, character_section, &Section::kind) != 0) {
    return fail("its character is followed by a section that must come before it");
  }
  if (section.kind == clip_section) {
    return add_clip(section, tracks, pack);
  }
  if (section.kind == skin_section) {
    return add_skin(section.payload, pack);
  }
  if (section.kind == crowd_section || section.kind == flipbook_section ||
      section.kind == character_section) {
    pack.kept.push_back({section.kind, {section.payload.begin(), section.payload.end()}});
    return {};
  }
  if (section.kind.simulation) {
    return fail("it needs a section, " + quote({section.kind.tag.data(), section.kind.tag.size()}) +
                ", that this build cannot use");
  }
  return {};
}

std::uint64_t hash_simulation(std::span<const SectionView> sections) {
  std::uint64_t hash = 0;
  for (const SectionView& section : sections) {
    if (section.kind.simulation) {
      hash = hash_combine(hash, section.checksum);
    }
  }
  return hash;
}

/// Takes the first of the sections if it is the Bedrock one, and otherwise gives null.
Result<std::shared_ptr<BedrockData>> add_bedrock(std::span<const SectionView>& sections,
                                                 int tick_rate, RigData& rig) {
  if (sections.empty() || sections.front().kind != bedrock_section) {
    return nullptr;
  }
  const SectionView& section = std::exchange(sections, sections.subspan(1)).front();
  return decode_bedrock(section.payload, rig.joints.size(), tick_rate).map([&](BedrockData data) {
    auto shared = std::make_shared<BedrockData>(std::move(data));
    rig.bedrock = shared;
    rig.signature = hash_combine(rig.signature, section.checksum);
    return shared;
  });
}

/// Returns whether the section and the clips agree.
bool join_to_clips(BedrockData& bedrock, std::span<const Clip> clips) {
  if (bedrock.clips.size() != clips.size()) {
    return false;
  }
  for (std::size_t index = 0; index < clips.size(); ++index) {
    const Tracks& tracks = clips[index].data().tracks;
    const bool is_plain = tracks.nested.empty() && !tracks.motion.exist() &&
                          std::ranges::none_of(tracks.events, &EventKey::undo_on_stop);
    const bool counts_on = clips[index].length() == 0 && tracks.loop != LoopMode::once;
    if (!is_plain || (index >= bedrock.first_group && !counts_on)) {
      return false;
    }
    bedrock.clips[index].length = clips[index].length();
    bedrock.clips[index].loop = tracks.loop;
  }
  return true;
}

Result<PackData> decode_pack(std::span<const SectionView> sections) {
  if (sections.size() < 2 || sections[0].kind != clock_section || sections[1].kind != rig_section) {
    return fail("it does not begin with a tick rate and a rig");
  }
  const Result<int> tick_rate = decode_tick_rate(sections[0].payload);
  if (!tick_rate) {
    return fail(tick_rate.error());
  }
  Result<RigData> rig = decode_rig(sections[1].payload);
  if (!rig) {
    return fail(rig.error());
  }
  const std::uint64_t hash = hash_simulation(std::exchange(sections, sections.subspan(2)));
  const Result<std::shared_ptr<BedrockData>> bedrock = add_bedrock(sections, *tick_rate, *rig);
  if (!bedrock) {
    return fail(bedrock.error());
  }
  PackData pack{.tick_rate = *tick_rate,
                .rig = Rig(std::make_shared<const RigData>(std::move(*rig))),
                .simulation_hash = hash};
  while (!sections.empty()) {
    if (const Result<void> added = add_section(sections, pack); !added) {
      return fail(added.error());
    }
  }
  if (*bedrock && !join_to_clips(**bedrock, pack.clips)) {
    return fail("its Molang does not suit its clips");
  }
  std::vector<const std::vector<NestedKeys>*> nested;
  nested.reserve(pack.clips.size());
  for (const Clip& clip : pack.clips) {
    nested.push_back(&clip.data().tracks.nested);
  }
  if (const std::optional<NestingFault> fault = check_nesting(nested)) {
    return fail("clip " + quote(pack.clips[fault->clip].name()), Error{fault->cause});
  }
  return pack;
}

}  // namespace

Bytes encode_pack(int tick_rate, const RigRecord& rig, std::span<const Clip> clips,
                  std::span<const Skin> skins, const BedrockRecord* bedrock,
                  std::span<const Section> kept) {
  ByteWriter clock;
  clock.write<std::int32_t>(tick_rate);
  std::vector<Section> sections{{clock_section, clock.take()}, {rig_section, encode_rig(rig)}};
  if (bedrock != nullptr) {
    sections.push_back({bedrock_section, encode_bedrock(*bedrock)});
  }
  for (const Clip& clip : clips) {
    sections.push_back({clip_section, encode_clip(clip.data())});
    if (!clip.data().tracks.is_default()) {
      sections.push_back({tracks_section, encode_tracks(clip.data().tracks)});
    }
  }
  for (const Skin& skin : skins) {
    sections.push_back({skin_section, encode_skin(skin)});
  }
  sections.insert(sections.end(), kept.begin(), kept.end());
  return write_container(sections);
}

const Bytes* find_kept_section(const Pack& pack, SectionKind kind) {
  const std::vector<Section>& kept = pack.data().kept;
  const auto found = std::ranges::find(kept, kind, &Section::kind);
  return found == kept.end() ? nullptr : &found->payload;
}

Result<Pack> with_kept_section(const Pack& pack, Section section) {
  std::vector<Section> kept = pack.data().kept;
  std::erase_if(kept, [&](const Section& other) { return other.kind == section.kind; });
  kept.push_back(std::move(section));
  // So that it makes no difference whether a character or a crowd is added first.
  std::stable_partition(kept.begin(), kept.end(),
                        [](const Section& each) { return each.kind != character_section; });
  const RigData& rig = pack.rig().data();
  return Pack::from_bytes(
      encode_pack(pack.tick_rate(), rig, pack.data().clips, pack.skins(), rig.bedrock.get(), kept));
}

}  // namespace detail

Result<Pack> Pack::from_bytes(std::span<const std::byte> bytes) {
  const Result<std::vector<detail::SectionView>> sections = detail::read_container(bytes);
  if (!sections) {
    return fail(sections.error());
  }
  Result<detail::PackData> data = detail::decode_pack(*sections);
  if (!data) {
    return fail("the pack is not valid", data.error());
  }
  return Pack(std::make_shared<const detail::PackData>(std::move(*data)));
}

std::vector<std::byte> Pack::to_bytes() const {
  return detail::encode_pack(tick_rate(), rig().data(), data_->clips, skins(),
                             rig().data().bedrock.get(), data_->kept);
}

int Pack::tick_rate() const {
  return data_->tick_rate;
}

const Rig& Pack::rig() const {
  return data_->rig;
}

std::span<const Clip> Pack::clips() const {
  const auto& bedrock = rig().data().bedrock;
  return std::span(data_->clips).first(bedrock ? bedrock->first_group : data_->clips.size());
}

const molang::Program* Pack::molang() const {
  const auto& bedrock = rig().data().bedrock;
  return bedrock ? &bedrock->program : nullptr;
}

const Clip* Pack::entity_clip() const {
  const auto& bedrock = rig().data().bedrock;
  return bedrock && bedrock->animate != detail::none ? &data_->clips[bedrock->animate] : nullptr;
}

std::span<const Skin> Pack::skins() const {
  return data_->skins;
}

const Clip* Pack::find_clip(std::string_view name) const {
  const std::optional<std::size_t> index = data_->clip_names.find(name);
  return index ? &data_->clips[*index] : nullptr;
}

std::uint64_t Pack::simulation_hash() const {
  return data_->simulation_hash;
}

}  // namespace tactus
