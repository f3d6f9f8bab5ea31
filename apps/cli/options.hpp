#pragma once

#include <iomanip>
#include <sstream>
#include <string>

#include <CLI/CLI.hpp>

// CLI11 takes so long to compile that only main.cpp includes this.
namespace tactus::apps {

/// Unlike CLI::Range, this refuses NaN and shows the bounds as they were written.
inline CLI::Validator between(double low, double high) {
  std::ostringstream range;
  range << std::setprecision(10) << low << " to " << high;
  const auto check = [=, range = range.str()](const std::string& text) {
    double value = 0;
    const bool within = CLI::detail::lexical_cast(text, value) && value >= low && value <= high;
    return within ? std::string() : text + " is not a number from " + range;
  };
  return {check, ""};
}

/// CLI11 would read 060 as octal.
inline std::string without_leading_zeros(const std::string& number) {
  const std::size_t start = number.find_first_not_of("+0");
  return start == std::string::npos ? number : number.substr(start);
}

inline CLI::App* add_pack_command(CLI::App& app, const std::string& name,
                                  const std::string& summary, std::string& pack, bool& json) {
  CLI::App* command = app.add_subcommand(name, summary);
  command->add_option("PACK", pack, "A pack made by \"tactus bake\"")->type_name("")->required();
  command->add_flag("--json", json, "Print JSON, for scripts");
  return command;
}

}  // namespace tactus::apps
