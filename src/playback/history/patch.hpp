#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace tactus::detail {

/// Four bytes of a record, and their offset in words.
struct PatchWord {
  std::uint32_t offset = 0;
  std::uint32_t bits = 0;
};

/// Some new values for the fields of one record. It holds only the words that differ.
class Patch {
 public:
  void begin(const void* record) {
    record_ = static_cast<const std::byte*>(record);
    words_.clear();
  }

  /// `field` must be part of the record, and must have no padding.
  template <typename Field>
  void set(const Field& field, const std::type_identity_t<Field>& value) {
    static_assert(std::has_unique_object_representations_v<Field> && sizeof(Field) % word == 0);
    const auto* old_bytes = reinterpret_cast<const std::byte*>(&field);
    const auto* new_bytes = reinterpret_cast<const std::byte*>(&value);
    for (std::size_t at = 0; at < sizeof(Field); at += word) {
      if (std::memcmp(old_bytes + at, new_bytes + at, word) != 0) {
        PatchWord& added = words_.emplace_back();
        added.offset =
            static_cast<std::uint32_t>(static_cast<std::size_t>(old_bytes + at - record_) / word);
        std::memcpy(&added.bits, new_bytes + at, word);
      }
    }
  }

  /// The lists must be of one length. Most of their items are as they were.
  template <typename Field>
  void set_each(std::span<const Field> fields, const std::vector<Field>& values) {
    for (std::size_t index = 0; index < fields.size(); ++index) {
      if (std::memcmp(&fields[index], &values[index], sizeof(Field)) != 0) {
        set(fields[index], values[index]);
      }
    }
  }

  [[nodiscard]] std::span<PatchWord> words() { return words_; }

  /// Writes a word to a record, and returns the one that would undo that.
  static PatchWord apply(const PatchWord& given, void* record) {
    std::byte* place = static_cast<std::byte*>(record) + given.offset * word;
    PatchWord old{given.offset};
    std::memcpy(&old.bits, place, word);
    std::memcpy(place, &given.bits, word);
    return old;
  }

 private:
  static constexpr std::size_t word = sizeof(PatchWord::bits);

  const std::byte* record_ = nullptr;
  std::vector<PatchWord> words_;
};

}  // namespace tactus::detail
