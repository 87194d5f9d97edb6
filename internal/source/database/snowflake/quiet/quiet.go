// Package quiet turns off what Snowflake's driver does unasked, for which it has only environment variables.
//
// One is read while the driver's package initializes. Go initializes ready packages in the order of their
// paths, so this one comes first as long as it imports nothing that the driver does not.
package quiet

import "os"

func init() {
	for name, value := range map[string]string{
		"SNOWFLAKE_DISABLE_PLATFORM_DETECTION": "true", // it would call three clouds' metadata addresses
		"SF_DISABLE_MINICORE":                  "true", // it would write a native library to disk and load it
		"SNOWFLAKE_RUNNING_INSIDE_SPCS":        "",     // it would add the machine's own token to every sign-in
		// It would make ~/.cache/snowflake at every start. Assay has it keep nothing there.
		"SF_TEMPORARY_CREDENTIAL_CACHE_DIR": os.TempDir(),
	} {
		_ = os.Setenv(name, value) // it fails only for a malformed name
	}
}
