// Stands in for a library from before the first release.
unsigned kerf_version(void) { return 7; }
