#pragma once

#include "cli/commands.hpp"
#include "cli/options.hpp"

namespace tactus::apps {

inline void add_crowd_options(CLI::App& command, BakeArguments& arguments) {
  CrowdOptions& options = arguments.crowd_options;
  const auto read_mode = [&arguments](const std::string& name) {
    arguments.has_crowd = true;
    arguments.crowd_options.mode = name == "vertex" ? CrowdMode::vertex : CrowdMode::bone;
  };
  CLI::Option* crowd = command
                           .add_option_function<std::string>("--crowd", read_mode,
                                                             "Add meshes and frames for crowds")
                           ->type_name("MODE")
                           ->check(CLI::IsMember({"vertex", "bone"}));
  CLI::Option* tolerance =
      add_value(command, "--crowd-tolerance", "MM", options.tolerance_mm,
                "How far a vertex may stray, in mm per 2 m of model")
          ->check(between(CrowdOptions::finest_tolerance_mm, CrowdOptions::coarsest_tolerance_mm))
          ->capture_default_str()
          ->needs(crowd);
  add_value(command, "--crowd-frame-rate", "N", options.frame_rate,
            "Frames a second, in place of that")
      ->check(between(CrowdOptions::lowest_frame_rate, CrowdOptions::highest_frame_rate))
      ->needs(crowd)
      ->excludes(tolerance);
  add_value(command, "--crowd-levels", "N", options.levels, "The most levels of detail")
      ->check(between(1, CrowdModel::max_levels))
      ->capture_default_str()
      ->needs(crowd);
}

}  // namespace tactus::apps
