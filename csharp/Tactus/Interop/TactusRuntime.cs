using System;
using static Tactus.Native.Api;

namespace Tactus
{
    /// <summary>The versions of the native library.</summary>
    public static unsafe class TactusRuntime
    {
        private static bool s_isChecked;

        /// <summary>The release, such as "0.1.0".</summary>
        public static string Version => Strings.Decode(tactus_version());

        /// <summary>It rises whenever the same pack and inputs would give other bits. Peers must agree on it.</summary>
        public static int RulesVersion => (int)tactus_rules_version();

        /// <summary>Checks that the native library suits this assembly. Creating any object does this first.</summary>
        /// <exception cref="DllNotFoundException">It is missing.</exception>
        /// <exception cref="NotSupportedException">It is too old.</exception>
        public static void CheckVersion()
        {
            if (s_isChecked)
            {
                return;
            }
            uint found = InterfaceVersion();
            if (found < TACTUS_INTERFACE_VERSION)
            {
                throw new NotSupportedException(
                    $"The native Tactus library has interface version {found}, but this assembly needs " +
                    $"{TACTUS_INTERFACE_VERSION} or later. Use the library from the same package.");
            }
            s_isChecked = true;
        }

        private static uint InterfaceVersion()
        {
            try
            {
                return tactus_interface_version();
            }
            catch (EntryPointNotFoundException)
            {
                // The first version had no such function.
                return 1;
            }
        }
    }
}
