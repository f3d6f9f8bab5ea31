#include "import/bedrock/molang/script_repair.hpp"

#include <algorithm>

#include "math/text.hpp"
#include "molang/parser.hpp"
#include "tactus/math/limits.hpp"

namespace tactus::detail::bedrock {
namespace {

using molang::TextRange;
using molang::Token;

/// The braces that are open at some point of a script, and the top level.
struct Block {
  std::size_t brace = 0;
  std::size_t statement_begin = 0;
};

std::vector<Block> blocks_open_at(std::string_view script, std::size_t offset) {
  std::vector<Block> blocks(1);
  for (Token token = molang::token_at(script, 0); token.offset < offset;
       token = molang::token_at(script, token.end())) {
    if (token.text == "{") {
      blocks.push_back({token.offset, token.end()});
    } else if (token.text == "}" && blocks.size() > 1) {
      blocks.pop_back();
    } else if (token.text == ";") {
      blocks.back().statement_begin = token.end();
    }
  }
  return blocks;
}

/// After its semicolon, or at the brace that closes its block. A line that could not go on from the
/// one before ends it too.
std::size_t statement_end(std::string_view script, std::size_t offset, bool is_in_block) {
  int depth = 0;
  Token last;
  for (Token token = molang::token_at(script, offset); token.kind != Token::Kind::end;
       token = molang::token_at(script, token.end())) {
    const bool ends_value = last.kind != Token::Kind::symbol || last.text == ")";
    if (depth == 0 && !last.text.empty() && ends_value && token.kind == Token::Kind::word &&
        script.substr(last.end(), token.offset - last.end()).find('\n') != std::string_view::npos) {
      return last.end();
    }
    if (depth == 0 && (token.text == ";" || token.text == "}")) {
      return token.text == "}" && is_in_block ? token.offset : token.end();
    }
    depth += token.text == "{" ? 1 : 0;
    depth -= token.text == "}" ? 1 : 0;
    last = token;
  }
  return script.size();
}

/// The innermost one. For a brace that is never closed, it is the statement up to that brace.
TextRange statement_around(std::string_view script, std::size_t offset) {
  const std::vector<Block> blocks = blocks_open_at(script, offset);
  if (offset == script.size() && blocks.size() > 1) {
    return {molang::token_at(script, blocks.end()[-2].statement_begin).offset,
            blocks.back().brace + 1};
  }
  return {molang::token_at(script, blocks.back().statement_begin).offset,
          statement_end(script, offset, blocks.size() > 1)};
}

/// Where the line before ends, if the offset starts a line and that one has no semicolon.
std::optional<std::size_t> open_line_end(std::string_view script, std::size_t offset) {
  const std::size_t last = script.substr(0, offset).find_last_not_of(" \t\r\n");
  const bool is_open = last != std::string_view::npos && offset != script.size() &&
                       script[last] != ';' && script[last] != '{' &&
                       script.find('\n', last) < offset;
  return is_open ? std::optional(last + 1) : std::nullopt;
}

}  // namespace

std::string repair_script(std::span<const std::string> lines, Warnings& warnings) {
  std::string script;
  for (const std::string& line : lines) {
    // An open quote would take in the lines after it.
    if (std::ranges::count(line, '\'') % 2 != 0) {
      warnings.add(quote(line), ": the string has no closing quote; the line is left out");
    } else {
      script.append(line).append("\n");
    }
  }
  constexpr int most_faults = 100;
  for (int faults = 0; faults < most_faults && script.size() <= limits::molang_bytes; ++faults) {
    const std::optional<molang::SyntaxError> error = molang::parse_in_detail(script).error;
    if (!error) {
      break;
    }
    if (const std::optional<std::size_t> end = open_line_end(script, error->offset)) {
      script.insert(*end, ";");
      continue;
    }
    const auto [begin, end] = statement_around(script, error->offset);
    const std::string statement = script.substr(begin, end - begin);
    warnings.add(quote(statement.substr(0, statement.find_last_not_of('\n') + 1)), ": ",
                 error->cause, "; the statement is left out");
    script.erase(begin, end - begin);
  }
  script.erase(script.find_last_not_of(" \n") + 1);
  return script;
}

}  // namespace tactus::detail::bedrock
