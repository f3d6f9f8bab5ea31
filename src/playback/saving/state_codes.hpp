#pragma once

#include <string_view>

// What the writer and the reader of a saved state's body share. See docs/state-format.md.
namespace tactus::detail {

/// A controller's name takes five bits for each of these letters. The codes after them say that any
/// byte follows, and that the name has ended.
inline constexpr std::string_view short_letters = "abcdefghijklmnopqrstuvwxyz_-./";
inline constexpr std::size_t any_byte_code = short_letters.size();
inline constexpr std::size_t end_of_name_code = any_byte_code + 1;
inline constexpr int letter_bits = 5;

inline constexpr int short_id_bits = 32;
inline constexpr int whole_id_bits = 64;

}  // namespace tactus::detail
