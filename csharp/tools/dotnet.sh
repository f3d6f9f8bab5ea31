# shellcheck shell=bash
# Sourced after scripts/common.sh, by the scripts that run dotnet.

need_conda dotnet dotnet-sdk=8

# Nothing is sent anywhere, and no build server is left running.
export DOTNET_CLI_TELEMETRY_OPTOUT=1 DOTNET_CLI_WORKLOAD_UPDATE_NOTIFY_DISABLE=true DOTNET_NOLOGO=1
export DOTNET_GENERATE_ASPNET_CERTIFICATE=false MSBUILDDISABLENODEREUSE=1 UseSharedCompilation=false

# Otherwise the SDK needs ICU.
export DOTNET_SYSTEM_GLOBALIZATION_INVARIANT=1 DOTNET_SYSTEM_GLOBALIZATION_PREDEFINED_CULTURES_ONLY=false

# run_dotnet COMMAND [ARGUMENT...] builds or packs, and prints only what goes wrong.
run_dotnet() {
  dotnet "$@" --verbosity quiet -maxCpuCount:1 -consoleLoggerParameters:NoSummary >&2
}
