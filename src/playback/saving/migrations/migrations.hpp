#pragma once

#include "pack/bits.hpp"
#include "playback/library/registry.hpp"
#include "playback/saving/envelope.hpp"

// All that is known of saved state's earlier versions. Nothing here reads through the schema, so
// that can change freely.
namespace tactus::detail {

EnvelopeLayout envelope_layout_of(std::int64_t version);

/// Reads the envelope of any version, and gives it a body of the present one. An older body is
/// rewritten into `storage`.
Result<Envelope> open_saved_state(ByteSpan bytes, SavedKind kind, const Registry& registry,
                                  BitWriter& storage);

}  // namespace tactus::detail
