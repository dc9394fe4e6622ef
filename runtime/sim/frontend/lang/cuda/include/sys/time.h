#pragma once

extern "C" int gettimeofday(timeval *now, void *zone);
