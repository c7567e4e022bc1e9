// A library that reports a version and has no other function.

extern "C" unsigned kerf_version()
{
	return VERSION;
}
