#pragma once

#include <optional>
#include <vector>

#include "net/wire/numbering.hpp"
#include "pack/bits.hpp"

// What a segment holds: records about entities, and notices about the connection.
namespace tactus::detail {

/// Says whom each record is about. Entities mostly come in the same order as on the tick before,
/// and then it takes one bit. Both ends keep one.
class SubjectCoder {
 public:
  /// A handle's index, or nothing for a notice. An index of size() is a new handle.
  using Subject = std::optional<std::uint32_t>;

  [[nodiscard]] std::uint32_t size() const { return static_cast<std::uint32_t>(followers_.size()); }

  void write(BitWriter& out, Subject subject);

  /// It changes nothing, so a reader that cannot take the record yet can read it again.
  [[nodiscard]] Subject read(BitReader& in) const;
  void note(Subject subject);

 private:
  [[nodiscard]] std::uint32_t expected() const { return size() != 0 ? followers_[last_] : 0; }

  /// By handle, the one that last came after it.
  std::vector<std::uint32_t> followers_;
  std::uint32_t last_ = 0;
};

enum class RecordKind : std::uint8_t {
  /// One update, of the record's own tick.
  update,

  /// Any number, each with its tick. With none, it only confirms the entity.
  updates,
  snapshot,

  /// Part of one of those, which did not fit or was made in an earlier tick.
  fragment,
};

void write_kind(BitWriter& out, RecordKind kind);
RecordKind read_kind(BitReader& in);

/// What the fragments of one record may come to. A state at all its limits takes less.
inline constexpr std::size_t max_record_bits = std::size_t{1} << 27;

struct Notice {
  enum class Kind : std::uint8_t {
    /// The server has dealt with `requests` more requests, and `inputs` more serials.
    answer,

    /// It has not followed a request or an input, which is that far past the last answer.
    refused_request,
    refused_input,
    limited_input,

    /// The sum of digest_of() for one bucket's entities, as of the segment's tick.
    digest,
  };

  Kind kind = Kind::answer;
  std::uint64_t requests = 0;
  std::uint64_t inputs = 0;
  std::uint8_t bucket = 0;
  std::uint32_t sum = 0;
};

void write_notice(BitWriter& out, const Notice& notice);
Notice read_notice(BitReader& in);

/// What an entity adds to the sum of its bucket.
std::uint32_t digest_of(Key key, std::uint64_t state_hash);

}  // namespace tactus::detail
