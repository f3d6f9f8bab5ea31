#pragma once

#include <functional>
#include <map>
#include <string>
#include <vector>

namespace tactus::bench {

struct Workload {
  std::string name;

  /// Sets up one frame, untimed.
  std::function<void()> prepare;
  std::function<void()> run;
  int warm_up_frames = 2;
};

/// Thread CPU times of workloads that take turns, round after round.
class Stopwatch {
 public:
  /// Workloads that will be compared should be neighbours.
  explicit Stopwatch(const std::vector<Workload>& workloads);

  /// Of one frame, in the median round.
  [[nodiscard]] double seconds(const std::string& name) const;

  /// The median of each round's own ratio. A shared machine's speed drifts by half within seconds,
  /// so only times taken moments apart can be compared.
  [[nodiscard]] double ratio(const std::string& numerator, const std::string& denominator) const;

 private:
  std::map<std::string, std::vector<double>> rounds_;
};

}  // namespace tactus::bench
