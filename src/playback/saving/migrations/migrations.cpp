#include "playback/saving/migrations/migrations.hpp"

#include "playback/saving/migrations/version_2.hpp"

namespace tactus::detail {

EnvelopeLayout envelope_layout_of(std::int64_t version) {
  if (version <= 2) {
    return {.checksum_bytes = sizeof(std::uint64_t), .has_host_data = version == 2};
  }
  return {};
}

Result<Envelope> open_saved_state(ByteSpan bytes, SavedKind kind, const Registry& registry,
                                  BitWriter& storage) {
  Result<Envelope> saved = read_envelope(bytes, kind, registry.tick_rate);
  if (saved && saved->version <= 2) {
    if (const Result<void> done = migrate_from_version_2(*saved, registry, storage); !done) {
      return unusable_state(done.error());
    }
    saved->body = storage.bytes();
  }
  return saved;
}

}  // namespace tactus::detail
