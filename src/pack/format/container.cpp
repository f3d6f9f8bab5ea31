#include "pack/format/container.hpp"

#include "math/text.hpp"
#include "tactus/math/hash.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail {
namespace {

// The high byte and the line feed show up a transfer in text mode.
constexpr std::array<std::uint8_t, 8> magic{0x89, 'T', 'A', 'C', 'T', 'U', 'S', '\n'};
constexpr std::uint32_t simulation_flag = 1;

struct Header {
  std::array<std::uint8_t, 8> signature = magic;
  std::uint32_t version = format_version;
  std::uint32_t section_count = 0;
};

struct Entry {
  std::array<char, 4> tag{};
  std::uint32_t flags = 0;
  std::uint64_t size = 0;
  std::uint64_t checksum = 0;
};

static_assert(sizeof(Header) == 16 && sizeof(Entry) == section_entry_bytes);

Result<std::vector<Entry>> read_table(ByteSpan file, ByteReader& reader) {
  const ByteSpan start = file.first(std::min(file.size(), magic.size()));
  if (!std::ranges::equal(start, std::as_bytes(std::span(magic)).first(start.size()))) {
    return fail("this is not a Tactus pack; make one with \"tactus bake\"");
  }
  const auto header = reader.read<Header>();
  if (reader.ok() && (header.version == 0 || header.version > format_version)) {
    return fail("the pack has format version " + std::to_string(header.version) +
                ", but this build reads versions 1 to " + std::to_string(format_version));
  }
  std::vector<Entry> table = reader.read_array<Entry>(header.section_count);
  const auto checksum = reader.read<std::uint64_t>();
  if (!reader.ok()) {
    return fail("the pack is cut short: its table of sections is incomplete");
  }
  if (checksum != hash_bytes(file.first(sizeof(Header) + table.size() * sizeof(Entry)))) {
    return fail("the pack is damaged: its table of sections fails its checksum");
  }
  return table;
}

}  // namespace

Bytes write_container(std::span<const Section> sections) {
  ByteWriter writer;
  writer.write(Header{.section_count = static_cast<std::uint32_t>(sections.size())});
  for (const Section& section : sections) {
    writer.write(Entry{section.kind.tag, section.kind.simulation ? simulation_flag : 0,
                       section.payload.size(), hash_bytes(section.payload)});
  }
  writer.write(hash_bytes(writer.bytes()));
  for (const Section& section : sections) {
    writer.write_bytes(section.payload);
  }
  return writer.take();
}

Result<std::vector<SectionView>> read_container(ByteSpan file) {
  if (file.empty()) {
    return fail("the file is empty");
  }
  if (file.size() > limits::file_bytes) {
    return fail(over_limit(file.size(), "bytes", limits::file_bytes));
  }
  ByteReader reader(file);
  const Result<std::vector<Entry>> table = read_table(file, reader);
  if (!table) {
    return fail(table.error());
  }
  std::vector<SectionView> sections;
  for (const Entry& entry : *table) {
    const auto label = [&] {
      return "section " + std::to_string(sections.size()) + ", " +
             quote({entry.tag.data(), entry.tag.size()}) + ',';
    };
    const ByteSpan payload = reader.read_bytes(entry.size);
    if (!reader.ok()) {
      return fail("the pack is cut short: " + label() + " is incomplete");
    }
    if (hash_bytes(payload) != entry.checksum) {
      return fail("the pack is damaged: " + label() + " fails its checksum");
    }
    const SectionKind kind{entry.tag, (entry.flags & simulation_flag) != 0};
    sections.push_back({kind, payload, entry.checksum});
  }
  if (!reader.finish()) {
    return fail("the pack is damaged: other data follows its last section");
  }
  return sections;
}

}  // namespace tactus::detail
