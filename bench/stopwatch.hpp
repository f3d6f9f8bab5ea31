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
};

/// The thread CPU seconds of one frame of each workload, by name. Samples of all the workloads are
/// shuffled together, so that a busy spell on the machine hits them alike, and the least counts.
std::map<std::string, double> time_interleaved(const std::vector<Workload>& workloads);

}  // namespace tactus::bench
