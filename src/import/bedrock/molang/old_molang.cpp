#include "import/bedrock/molang/old_molang.hpp"

#include <algorithm>
#include <map>

#include "import/bedrock/manifest.hpp"
#include "molang/parser.hpp"
#include "tactus/io/file.hpp"
#include "tactus/io/input_error.hpp"

namespace tactus::detail::bedrock {
namespace {

using molang::Rules;

Rules rules_of_manifest(const Json& manifest) {
  // A version is text only in manifests that are newer than both changes.
  const Json version = manifest["header"]["min_engine_version"];
  if (!manifest["header"] || version.type() == Json::Type::string) {
    return Rules::present;
  }
  const source::Vector parts = version.vector();
  if (parts < source::Vector{1, 18, 10}) {
    return Rules::before_1_18_10;
  }
  return parts < source::Vector{1, 18, 20} ? Rules::before_1_18_20 : Rules::present;
}

}  // namespace

Rules rules_of_pack(const std::string& file) {
  const Json manifest = manifest_above(path_of(file));
  return catch_input_error([&] { return rules_of_manifest(manifest); }).value_or(Rules::present);
}

std::string regrouped(const std::string& expression, Rules rules) {
  const molang::ParseDetails old = molang::parse_in_detail(expression, rules);
  const std::vector<molang::TextRange> present = molang::parse_in_detail(expression).operations;
  if (old.error || old.operations == present) {
    return expression;
  }
  std::multimap<std::size_t, char> brackets;
  for (const auto& [begin, end] : old.operations) {
    brackets.emplace(end, ')');
    brackets.emplace(begin, '(');
  }
  std::string text;
  std::size_t copied = 0;
  for (const auto& [offset, bracket] : brackets) {
    text.append(expression, copied, offset - copied).push_back(bracket);
    copied = offset;
  }
  text.append(expression, copied);

  // The brackets may take it past a limit.
  return molang::parse(text) ? text : expression;
}

}  // namespace tactus::detail::bedrock
