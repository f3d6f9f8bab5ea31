#pragma once

#include <map>
#include <string>
#include <vector>

namespace tactus::bench {

/// Named figures for several rigs.
class Report {
 public:
  /// Which rig's value stands for all of them.
  enum class Worst { lowest, highest };

  void add(const std::string& rig, const std::string& figure, double value, Worst worst);

  /// One flat object: each figure for the worst rig, and as "RIG_figure" for every rig.
  void print_json() const;
  void print_table() const;

 private:
  struct Figure {
    std::string name;
    double worst = 0;
    std::map<std::string, double> by_rig;
  };

  std::vector<std::string> rigs_;
  std::vector<Figure> figures_;
};

/// For figures that have one value each: a flat object, or a table.
void print_figures(const std::vector<std::pair<std::string, double>>& figures, bool json);

}  // namespace tactus::bench
