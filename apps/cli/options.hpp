#pragma once

#include <algorithm>
#include <functional>
#include <iomanip>
#include <map>
#include <sstream>
#include <string>

#include <CLI/CLI.hpp>

#include "tactus/io/input_error.hpp"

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

/// For a name, a number or the like that may be given several times. `read` may throw an
/// InputError.
inline CLI::Option* add_repeated(CLI::App& command, const char* name, const char* type,
                                 const char* help,
                                 const std::function<void(const std::string&)>& read) {
  const auto read_each = [name, read](const std::vector<std::string>& texts) {
    if (const auto fault = fault_of([&] { std::ranges::for_each(texts, read); })) {
      throw CLI::ValidationError(name, *fault);
    }
  };
  return command.add_option_function<std::vector<std::string>>(name, read_each, help)
      ->type_name(type)
      ->allow_extra_args(false);
}

/// `type` stands for the value in the help.
template <typename Value>
CLI::Option* add_value(CLI::App& command, const char* name, const char* type, Value& value,
                       const char* help) {
  return command.add_option(name, value, help)->type_name(type);
}

/// For a word that chooses one of several values.
template <typename Value>
CLI::Option* add_choice(CLI::App& command, const char* name, const char* type, Value& value,
                        const char* help, const std::map<std::string, Value>& choices) {
  const auto read = [&value, choices](const std::string& word) { value = choices.at(word); };
  return command.add_option_function<std::string>(name, read, help)
      ->type_name(type)
      ->check(CLI::IsMember(choices));
}

template <typename Number>
CLI::Option* add_count(CLI::App& command, const char* name, Number& value, const char* help,
                       double low, double high) {
  return command.add_option(name, value, help)
      ->type_name("N")
      ->transform(without_leading_zeros)
      ->check(between(low, high));
}

inline CLI::App* add_pack_command(CLI::App& app, const std::string& name,
                                  const std::string& summary, std::string& pack, bool& json) {
  CLI::App* command = app.add_subcommand(name, summary);
  command->add_option("PACK", pack, "A pack made by \"tactus bake\"")->type_name("")->required();
  command->add_flag("--json", json, "Print JSON, for scripts");
  return command;
}

}  // namespace tactus::apps
