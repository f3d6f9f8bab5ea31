#pragma once

#include <cstddef>
#include <cstdint>
#include <string_view>

namespace tactus::molang {

struct Token {
  enum class Kind : std::uint8_t {
    end,
    number,

    /// With its dots.
    word,

    /// With its quotes, unless the second is missing.
    string,

    /// An operator or a bracket, or else any one character.
    symbol,
  };

  Kind kind = Kind::end;
  std::string_view text;
  std::size_t offset = 0;
};

/// The first token at or after an offset.
Token token_at(std::string_view source, std::size_t offset);

}  // namespace tactus::molang
