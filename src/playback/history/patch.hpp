#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>
#include <vector>

namespace tactus::detail {

/// Four bytes of a record, and their offset in words.
struct PatchWord {
  /// Added to the offset of a patch's last word.
  static constexpr std::uint32_t last_bit = 1U << 31;

  /// Added to the offset of a whole item. Then `bits` is its size, and its bytes follow.
  static constexpr std::uint32_t item_bit = 1U << 30;

  std::uint32_t offset = 0;
  std::uint32_t bits = 0;
};

/// Changes fields of one record where they lie, and keeps the words that would undo that.
class Patch {
 public:
  /// How many words finish() leaves free at the front, for the journal's own use.
  static constexpr std::size_t spare_words = 3;

  /// About what a tick of a steered graph takes.
  static constexpr std::size_t usual_bytes = 384;

  void begin(void* record, std::size_t size) {
    record_ = static_cast<std::byte*>(record);
    words_.resize(std::max(words_.size(), spare_words + size / word + 1));
    count_ = spare_words;
  }

  /// `field` must be part of the record, must have no padding, and may be set only once.
  template <typename Field>
  void set(const Field& field, const std::type_identity_t<Field>& value) {
    static_assert(std::has_unique_object_representations_v<Field> && sizeof(Field) % word == 0);
    const std::uint32_t first = offset_of(field);
    std::byte* const place = record_ + first * word;
    PatchWord* const words = words_.data();
    std::size_t count = count_;

    // It does not branch, since which words differ is hard to predict.
    for (std::uint32_t index = 0; index < sizeof(Field) / word; ++index) {
      const std::uint32_t old = word_at(place, index);
      words[count] = {first + index, old};
      count += old != word_at(&value, index) ? 1U : 0U;
    }
    std::memcpy(place, &value, sizeof(Field));
    last_ = count != count_ ? count - 1 : last_;
    count_ = count;
  }

  /// The lists must be of one length. An item that differs is kept whole, which is quicker.
  template <typename Item>
  void set_each(std::span<const Item> items, const std::vector<Item>& values) {
    static_assert(std::has_unique_object_representations_v<Item> &&
                  sizeof(Item) % sizeof(PatchWord) == 0);
    for (std::size_t index = 0; index < items.size(); ++index) {
      if (std::memcmp(&items[index], &values[index], sizeof(Item)) != 0) {
        const std::uint32_t offset = offset_of(items[index]);
        last_ = count_;
        count_ += 1 + sizeof(Item) / sizeof(PatchWord);
        words_[last_] = {offset | PatchWord::item_bit, sizeof(Item)};
        std::memcpy(static_cast<void*>(&words_[last_ + 1]), &items[index], sizeof(Item));
        std::memcpy(record_ + offset * word, &values[index], sizeof(Item));
      }
    }
  }

  [[nodiscard]] bool is_empty() const { return count_ == spare_words; }

  [[nodiscard]] std::span<const PatchWord> usual_words() const {
    return std::span(words_).first(std::min(words_.size(), usual_bytes / sizeof(PatchWord)));
  }

  /// It must not be empty.
  [[nodiscard]] std::span<PatchWord> finish() {
    words_[last_].offset |= PatchWord::last_bit;
    return {words_.data(), count_};
  }

  /// Given what follows the spare words.
  static void undo(const std::byte* words, void* record) {
    for (bool is_last = false; !is_last;) {
      const std::uint32_t offset = word_at(words, 0);
      std::byte* place = static_cast<std::byte*>(record) + offset % PatchWord::item_bit * word;
      is_last = (offset & PatchWord::last_bit) != 0;
      if ((offset & PatchWord::item_bit) != 0) {
        const std::uint32_t size = word_at(words, 1);
        std::memcpy(place, words + sizeof(PatchWord), size);
        words += size;
      } else {
        std::memcpy(place, words + word, word);
      }
      words += sizeof(PatchWord);
    }
  }

 private:
  static constexpr std::size_t word = sizeof(PatchWord::bits);

  static std::uint32_t word_at(const void* bytes, std::size_t index) {
    std::uint32_t bits = 0;
    std::memcpy(&bits, static_cast<const std::byte*>(bytes) + index * word, word);
    return bits;
  }

  template <typename Field>
  [[nodiscard]] std::uint32_t offset_of(const Field& field) const {
    const auto bytes = reinterpret_cast<const std::byte*>(&field) - record_;
    return static_cast<std::uint32_t>(static_cast<std::size_t>(bytes) / word);
  }

  std::byte* record_ = nullptr;
  std::vector<PatchWord> words_;
  std::size_t count_ = spare_words;
  std::size_t last_ = 0;
};

}  // namespace tactus::detail
