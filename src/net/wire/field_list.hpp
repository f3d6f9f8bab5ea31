#pragma once

#include <cstdint>
#include <vector>

#include "pack/bits.hpp"
#include "playback/library/library_data.hpp"

namespace tactus::detail {

/// A state as its fields, in the schema's order. Two states of one shape differ in a few of them,
/// and those make a delta snapshot.
class FieldList {
 public:
  FieldList() = default;
  FieldList(const EntityState& state, const LibraryData& library);

  /// Whether a delta can lead from one to the other.
  [[nodiscard]] bool has_shape_of(const FieldList& other) const {
    return numbers_.size() == other.numbers_.size() && controllers_ == other.controllers_;
  }

  void write_delta_from(BitWriter& out, const FieldList& base) const;

  /// Applies a delta, and gives the state that that makes, checked as read_state() checks one.
  void read_delta(BitReader& in, EntityState& state, const LibraryData& library, Tick now);

 private:
  class Writer;
  class Reader;

  std::vector<std::int64_t> numbers_;

  /// Apart from the numbers, since each peer has its own index for a name.
  std::vector<std::uint32_t> controllers_;
};

}  // namespace tactus::detail
