#include "stopwatch.hpp"

#include <algorithm>

#include <benchmark/benchmark.h>

namespace tactus::bench {
namespace {

constexpr int round_count = 61;
constexpr int timed_frames = 2;

class Recorder : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      const double seconds = run.cpu_accumulated_time / static_cast<double>(run.iterations);
      rounds[run.run_name.function_name].push_back(seconds);
    }
  }

  std::map<std::string, std::vector<double>> rounds;
};

double median(std::vector<double> values) {
  std::ranges::sort(values);
  return values[values.size() / 2];
}

void take_sample(benchmark::State& state, const Workload& workload) {
  // The last sample was of another workload, and left the caches to that one.
  for (int frame = 0; frame < workload.warm_up_frames; ++frame) {
    workload.prepare();
    workload.run();
  }
  while (state.KeepRunning()) {
    state.PauseTiming();
    workload.prepare();
    state.ResumeTiming();
    workload.run();
  }
}

}  // namespace

Stopwatch::Stopwatch(const std::vector<Workload>& workloads) {
  for (const Workload& workload : workloads) {
    benchmark::RegisterBenchmark(workload.name.c_str(), take_sample, workload)
        ->Iterations(timed_frames);
  }
  Recorder recorder;
  for (int round = 0; round < round_count; ++round) {
    benchmark::RunSpecifiedBenchmarks(&recorder);
  }
  benchmark::ClearRegisteredBenchmarks();
  rounds_ = std::move(recorder.rounds);
}

double Stopwatch::seconds(const std::string& name) const {
  return median(rounds_.at(name));
}

double Stopwatch::ratio(const std::string& numerator, const std::string& denominator) const {
  std::vector<double> ratios = rounds_.at(numerator);
  std::ranges::transform(ratios, rounds_.at(denominator), ratios.begin(), std::divides());
  return median(std::move(ratios));
}

}  // namespace tactus::bench
