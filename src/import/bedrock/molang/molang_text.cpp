#include "import/bedrock/molang/molang_text.hpp"

#include <algorithm>

#include "import/bedrock/molang/script_repair.hpp"
#include "math/text.hpp"
#include "molang/parser.hpp"
#include "source/checks.hpp"
#include "tactus/math/limits.hpp"
#include "tactus/molang/program.hpp"

namespace tactus::detail::bedrock {
namespace {

using molang::Token;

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
