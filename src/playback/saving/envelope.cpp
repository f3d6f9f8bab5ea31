#include "playback/saving/envelope.hpp"

#include <array>

#include "playback/saving/migrations/migrations.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

constexpr std::array state_magic{std::byte{0x89}, std::byte{'T'}, std::byte{'S'}, std::byte{'V'}};

ByteSpan stored_part(const std::uint64_t& checksum, const EnvelopeLayout& layout) {
  return std::as_bytes(std::span(&checksum, 1)).first(layout.checksum_bytes);
}

Result<Envelope> check_and_split(ByteSpan bytes, SavedKind kind, int tick_rate) {
  ByteReader reader(bytes);
  if (!std::ranges::equal(reader.read_bytes(state_magic.size()), state_magic)) {
    return fail("it does not begin like a Tactus state");
  }
  Envelope envelope{.kind = kind, .tick_rate = tick_rate, .version = reader.read_varint()};
  if (reader.ok() && (envelope.version < 1 || envelope.version > state_format_version)) {
    return fail("it has format version " + std::to_string(envelope.version) +
                ", but this build reads up to version " + std::to_string(state_format_version));
  }
  const EnvelopeLayout layout = envelope_layout_of(envelope.version);
  const ByteSpan rest = reader.remaining();
  const ByteSpan trailer = rest.last(std::min(rest.size(), layout.checksum_bytes));
  envelope.checksum = hash_bytes(bytes.first(bytes.size() - trailer.size()));
  if (!std::ranges::equal(trailer, stored_part(envelope.checksum, layout))) {
    return fail("it is damaged or cut short, and fails its checksum");
  }

  reader = ByteReader(rest.first(rest.size() - trailer.size()));
  if (reader.read_varint() != static_cast<std::int64_t>(kind)) {
    reader.set_fault(kind == SavedKind::world ? "it is of one entity, not of a world"
                                              : "it is of a world, not of one entity");
  }
  if (const std::int64_t saved_rate = reader.read_varint(); saved_rate != tick_rate) {
    reader.set_fault("it was saved at " + std::to_string(saved_rate) +
                     " ticks a second, but the world runs at " + std::to_string(tick_rate));
  }
  envelope.tick = reader.read_varint();
  if (envelope.tick < -limits::tick || envelope.tick > limits::tick) {
    reader.set_fault("its tick is out of range");
  }
  if (layout.has_host_data) {
    envelope.host_data = reader.read_bytes(static_cast<std::uint64_t>(reader.read_varint()));
  }
  envelope.body = reader.read_bytes(reader.remaining().size());
  return reader.finish().map([&] { return envelope; });
}

}  // namespace

std::uint64_t write_envelope(const Envelope& envelope, Bytes& out) {
  const std::array<std::int64_t, 5> numbers{
      state_format_version, static_cast<std::int64_t>(envelope.kind), envelope.tick_rate,
      envelope.tick, std::ssize(envelope.host_data)};
  std::array<std::byte, state_magic.size() + numbers.size() * max_varint_bytes> header;
  std::byte* end = std::ranges::copy(state_magic, header.data()).out;
  for (const std::int64_t number : numbers) {
    end = put_varint(end, number);
  }
  const auto append = [&](ByteSpan part) { out.insert(out.end(), part.begin(), part.end()); };
  out.assign(header.data(), end);
  append(envelope.host_data);
  append(envelope.body);
  const std::uint64_t checksum = hash_bytes(out);
  append(stored_part(checksum, EnvelopeLayout()));
  return checksum;
}

Result<Envelope> read_envelope(ByteSpan bytes, SavedKind kind, int tick_rate) {
  const Result<Envelope> envelope = check_and_split(bytes, kind, tick_rate);
  return envelope ? envelope : unusable_state(envelope.error());
}

tl::unexpected<Error> unusable_state(const Error& cause) {
  return fail("the saved state cannot be used", cause);
}

}  // namespace tactus::detail
