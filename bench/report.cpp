#include "report.hpp"

#include <algorithm>
#include <iostream>

#include "common/format.hpp"

namespace tactus::bench {
namespace {

std::string number(double value) {
  return apps::decimal(value, value >= 100 ? 0 : 2);
}

/// A file's name cut down to what needs no escaping.
std::string key_for(std::string rig) {
  std::ranges::transform(rig, rig.begin(), [](unsigned char letter) {
    return std::isalnum(letter) != 0 ? std::tolower(letter) : '_';
  });
  return rig;
}

}  // namespace

void Report::add(const std::string& rig, const std::string& figure, double value, Worst worst) {
  if (std::ranges::find(rigs_, rig) == rigs_.end()) {
    rigs_.push_back(rig);
  }
  auto entry = std::ranges::find(figures_, figure, &Figure::name);
  if (entry == figures_.end()) {
    entry = figures_.insert(entry, {.name = figure, .worst = value});
  }
  entry->worst =
      worst == Worst::lowest ? std::min(entry->worst, value) : std::max(entry->worst, value);
  entry->by_rig[rig] = value;
}

void Report::print_json() const {
  const char* separator = "{\n";
  for (const Figure& figure : figures_) {
    std::cout << separator << "  \"" << figure.name << "\": " << number(figure.worst);
    separator = ",\n";
    for (const auto& [rig, value] : figure.by_rig) {
      std::cout << separator << "  \"" << key_for(rig) << '_' << figure.name
                << "\": " << number(value);
    }
  }
  std::cout << "\n}\n";
}

void Report::print_table() const {
  apps::Table table;
  std::vector<std::string> heading{"figure", "worst"};
  heading.insert(heading.end(), rigs_.begin(), rigs_.end());
  table.add_row(heading);
  for (const Figure& figure : figures_) {
    std::vector<std::string> row{figure.name, number(figure.worst)};
    for (const std::string& rig : rigs_) {
      row.push_back(figure.by_rig.contains(rig) ? number(figure.by_rig.at(rig)) : "-");
    }
    table.add_row(row);
  }
  std::cout << table;
}

void print_figures(const std::vector<std::pair<std::string, double>>& figures, bool json) {
  apps::Table table;
  std::string object;
  for (const auto& [name, value] : figures) {
    table.add_row({name, number(value)});
    object += (object.empty() ? "{\n  \"" : ",\n  \"") + name + "\": " + number(value);
  }
  if (json) {
    std::cout << object << "\n}\n";
  } else {
    std::cout << table;
  }
}

}  // namespace tactus::bench
