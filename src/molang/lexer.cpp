#include "molang/lexer.hpp"

#include <algorithm>
#include <array>

namespace tactus::molang {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

bool is_in_word(char letter) {
  return is_digit(letter) || letter == '_' || (letter >= 'a' && letter <= 'z') ||
         (letter >= 'A' && letter <= 'Z');
}

/// Text that was copied from a web page has no-break spaces.
std::size_t blank_length(std::string_view text) {
  if (text.starts_with("\xC2\xA0")) {
    return 2;
  }
  return text.find_first_of(" \t\r\n") == 0 ? 1 : 0;
}

/// A number runs on through letters too, so that "1x" is one bad token and not two good ones.
std::size_t word_length(std::string_view text, bool is_number) {
  const auto goes_on = [&](std::size_t index) {
    const char letter = text[index];
    const bool follows_exponent = is_number && (text[index - 1] == 'e' || text[index - 1] == 'E');
    return is_in_word(letter) || letter == '.' ||
           (follows_exponent && (letter == '-' || letter == '+'));
  };
  std::size_t length = 1;
  while (length < text.size() && goes_on(length)) {
    ++length;
  }
  return length;
}

std::size_t symbol_length(std::string_view text) {
  constexpr std::array pairs{"->", "<=", ">=", "==", "!=", "&&", "||", "??"};
  if (std::ranges::any_of(pairs, [&](const char* pair) { return text.starts_with(pair); })) {
    return 2;
  }
  const auto continues_utf8 = [](char byte) { return (byte & 0xC0) == 0x80; };
  return static_cast<std::size_t>(std::find_if_not(text.begin() + 1, text.end(), continues_utf8) -
                                  text.begin());
}

}  // namespace

Token token_at(std::string_view source, std::size_t offset) {
  while (const std::size_t blank = blank_length(source.substr(offset, 2))) {
    offset += blank;
  }
  const std::string_view text = source.substr(offset);
  const auto token = [&](Token::Kind kind, std::size_t length) {
    return Token{kind, text.substr(0, length), offset};
  };
  if (text.empty()) {
    return token(Token::Kind::end, 0);
  }
  const bool follows_dot = text[0] == '.' && text.size() > 1;
  if (is_digit(text[follows_dot ? 1 : 0])) {
    return token(Token::Kind::number, word_length(text, true));
  }
  if (is_in_word(text[0])) {
    return token(Token::Kind::word, word_length(text, false));
  }
  if (text[0] == '\'') {
    return token(Token::Kind::string, std::min(text.find('\'', 1), text.size()) + 1);
  }
  return token(Token::Kind::symbol, symbol_length(text));
}

int precedence_of(const Token& token, Rules rules) {
  constexpr auto levels = std::to_array<std::pair<std::string_view, int>>({{"??", 1},
                                                                           {"?", 2},
                                                                           {"||", 3},
                                                                           {"&&", 4},
                                                                           {"==", 5},
                                                                           {"!=", 5},
                                                                           {"<", 6},
                                                                           {"<=", 6},
                                                                           {">", 6},
                                                                           {">=", 6},
                                                                           {"+", 7},
                                                                           {"-", 7},
                                                                           {"*", 8},
                                                                           {"/", 8},
                                                                           {"%", 8},
                                                                           {"^", 9}});
  if (rules != Rules::present && (token.text == "||" || token.text == "&&")) {
    return token.text == "||" ? 4 : 3;
  }
  if (rules != Rules::present && (token.text == "==" || token.text == "!=")) {
    return 6;
  }
  const auto found = std::ranges::find(levels, token.text, [](auto level) { return level.first; });
  return found != levels.end() ? found->second : 0;
}

std::string describe_place(std::string_view source, std::size_t offset) {
  const std::string_view before = source.substr(0, offset);
  const std::string_view line = before.substr(before.rfind('\n') + 1);
  const auto starts_letter = [](char byte) { return (byte & 0xC0) != 0x80; };
  const std::string column = std::to_string(std::ranges::count_if(line, starts_letter) + 1);
  const std::ptrdiff_t earlier_lines = std::ranges::count(before, '\n');
  return (earlier_lines != 0 ? "line " + std::to_string(earlier_lines + 1) + ", " : "") +
         "column " + column;
}

}  // namespace tactus::molang
