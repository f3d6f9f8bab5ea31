#include "stopwatch.hpp"

#include <algorithm>
#include <array>

#include <benchmark/benchmark.h>

namespace tactus::bench {
namespace {

constexpr int samples = 40;
constexpr int warm_up_frames = 2;
constexpr int frames_per_sample = 4;

class LeastTimes : public benchmark::BenchmarkReporter {
 public:
  bool ReportContext(const Context& /*context*/) override { return true; }

  void ReportRuns(const std::vector<Run>& runs) override {
    for (const Run& run : runs) {
      if (run.run_type == Run::RT_Iteration) {
        const double time = run.cpu_accumulated_time / static_cast<double>(run.iterations);
        double& least = seconds.try_emplace(run.run_name.function_name, time).first->second;
        least = std::min(least, time);
      }
    }
  }

  std::map<std::string, double> seconds;
};

void take_sample(benchmark::State& state, const Workload& workload) {
  // The last sample was probably of another workload, and left the caches to that one.
  for (int frame = 0; frame < warm_up_frames; ++frame) {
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

std::map<std::string, double> time_interleaved(const std::vector<Workload>& workloads) {
  // Interleaving can be asked for only as a flag.
  static std::string program = "bench";
  static std::string flag = "--benchmark_enable_random_interleaving=true";
  std::array<char*, 2> arguments{program.data(), flag.data()};
  int count = static_cast<int>(arguments.size());
  benchmark::Initialize(&count, arguments.data());

  for (const Workload& workload : workloads) {
    benchmark::RegisterBenchmark(workload.name.c_str(), take_sample, workload)
        ->Iterations(frames_per_sample)
        ->Repetitions(samples);
  }
  LeastTimes reporter;
  benchmark::RunSpecifiedBenchmarks(&reporter);
  benchmark::ClearRegisteredBenchmarks();
  return reporter.seconds;
}

}  // namespace tactus::bench
