#pragma once

#include <array>
#include <cstdint>
#include <span>
#include <vector>

#include "pack/bytes.hpp"

// The envelope of a pack file: a header, a table and checksummed sections. See docs/pack-format.md.
namespace tactus::detail {

/// Only read_container() looks at a file's version. Each section of version 1 is also one of
/// version 2, byte for byte, so there is nothing to migrate and the decoders know just one format.
inline constexpr std::uint32_t format_version = 2;
inline constexpr std::size_t section_entry_bytes = 24;

struct SectionKind {
  std::array<char, 4> tag{};

  /// Whether it can change a simulation's result. A reader may skip only sections that cannot.
  bool simulation = false;

  friend bool operator==(const SectionKind&, const SectionKind&) = default;
};

inline constexpr SectionKind clock_section{{'T', 'I', 'C', 'K'}, true};
inline constexpr SectionKind rig_section{{'R', 'I', 'G', ' '}, true};
inline constexpr SectionKind clip_section{{'C', 'L', 'I', 'P'}, true};
inline constexpr SectionKind tracks_section{{'T', 'R', 'A', 'K'}, true};
inline constexpr SectionKind bedrock_section{{'B', 'D', 'R', 'K'}, true};
inline constexpr SectionKind character_section{{'C', 'H', 'A', 'R'}, true};
inline constexpr SectionKind skin_section{{'S', 'K', 'I', 'N'}, false};
inline constexpr SectionKind crowd_section{{'C', 'R', 'W', 'D'}, false};
inline constexpr SectionKind flipbook_section{{'F', 'L', 'I', 'P'}, false};

struct Section {
  SectionKind kind;
  Bytes payload;
};

struct SectionView {
  SectionKind kind;
  ByteSpan payload;
  std::uint64_t checksum = 0;
};

Bytes write_container(std::span<const Section> sections);

/// The views point into `file`.
Result<std::vector<SectionView>> read_container(ByteSpan file);

}  // namespace tactus::detail
