#include "import/bedrock/molang/molang_text.hpp"

#include <algorithm>

#include "math/text.hpp"
#include "molang/parser.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/molang/program.hpp"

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

/// Joins a script's lines, supplies the semicolons that their ends lack, and takes out each
/// statement that does not parse, with a warning. It gives up on a script that is too long, or that
/// has more than 100 faults.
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

/// Text that parses may still be too large for the bytecode.
Result<void> try_to_compile(const std::string& text) {
  return molang::Program::compile({&text, 1}).map([](const molang::Program& /*program*/) {});
}

/// GeckoLib drops every blank before it parses, so it takes "math. sin(x)" and "a > = b". Blanks
/// between two words stay, since "1 2" is more likely a missing operator than 12.
std::string without_inner_blanks(const std::string& text) {
  const auto is_word = [](const Token& token) {
    return token.kind == Token::Kind::word || token.kind == Token::Kind::number;
  };
  std::string joined;
  Token last;
  for (Token token = molang::token_at(text, 0); token.kind != Token::Kind::end;
       token = molang::token_at(text, token.end())) {
    const bool is_apart =
        is_word(last) && is_word(token) && !last.text.ends_with('.') && token.text.front() != '.';
    joined.append(is_apart ? " " : "").append(token.text);
    last = token;
  }
  return joined;
}

/// Makes the first `return` that is outside any bracket the last statement.
std::string without_final_return(const std::string& text) {
  std::string kept;
  int depth = 0;
  bool starts_statement = true;
  bool is_returning = false;
  for (Token token = molang::token_at(text, 0); token.kind != Token::Kind::end;
       token = molang::token_at(text, token.end())) {
    depth += token.text == "{" || token.text == "(" ? 1 : 0;
    depth -= token.text == "}" || token.text == ")" ? 1 : 0;
    const bool ends_statement = depth == 0 && token.text == ";";
    if (is_returning && ends_statement) {
      break;
    }
    if (starts_statement && lower_case(token.text) == "return") {
      is_returning = true;
    } else {
      kept.append(token.text).append(" ");
    }
    starts_statement = ends_statement;
  }
  return is_returning ? kept : text;
}

std::string joined_by(std::span<const std::string> lines, std::string_view separator) {
  std::string script;
  for (const std::string& line : lines) {
    script.append(script.empty() ? "" : separator).append(line);
  }
  return script;
}

}  // namespace

std::string read_molang(const Json& value, Warnings& warnings) {
  if (value.type() == Json::Type::array || value.type() == Json::Type::object) {
    warnings.add("it is not a number or an expression; it gives 0");
    return "0";
  }
  std::string text = value.text();
  const Result<void> compiled = try_to_compile(text);
  if (compiled) {
    return text;
  }
  if (text = without_inner_blanks(text); try_to_compile(text)) {
    return text;
  }
  warnings.add(compiled.error().message, "; it gives 0");
  return "0";
}

source::Term read_term(const Json& value, Warnings& warnings) {
  const bool is_plain = value.type() == Json::Type::number || value.type() == Json::Type::string;
  const std::optional<double> number = is_plain ? number_in(value.text()) : std::nullopt;
  if (!number) {
    return {.expression = read_molang(value, warnings)};
  }
  if (std::abs(*number) > limits::largest_number) {
    warnings.add(*number, " is too large; it gives 0");
    return {};
  }
  return {*number};
}

std::string read_operand(const Json& value, Warnings& warnings) {
  const std::string text = without_final_return(read_molang(value, warnings));
  const molang::Tree tree = or_refuse(molang::parse(text));
  if (std::ranges::count(tree.live_nodes(), molang::Node::Kind::result, &molang::Node::kind) != 0) {
    refuse("it can have a \"return\" only as its last statement");
  }
  return '{' + text + '}';
}

std::string read_script(std::span<const std::string> lines, Warnings& warnings) {
  // A brace may open on one line and close on another, and people leave out semicolons.
  for (const std::string_view separator : {"\n", ";\n"}) {
    if (std::string script = joined_by(lines, separator); try_to_compile(script)) {
      return script;
    }
  }
  std::string script = repair_script(lines, warnings);
  if (const Result<void> compiled = try_to_compile(script); !compiled) {
    warnings.add(compiled.error().message, "; the script is left out");
    return "";
  }
  return script;
}

}  // namespace tactus::detail::bedrock
