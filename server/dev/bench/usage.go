package main

import (
	"fmt"
	"os"
	"runtime"
	"strconv"
	"strings"
	"time"
)

// clockTick is the unit of CPU time in /proc, whatever the kernel's own rate.
const clockTick = 10 * time.Millisecond

// memory returns a process's peak and current resident size, in MB. It reads /proc because the
// peak in rusage starts from the size of the parent.
func memory(pid int) (peak, resident float64, err error) {
	status, err := procFile(pid, "status")
	if err != nil {
		return 0, 0, err
	}
	sizes := field(status, "VmHWM") + " " + field(status, "VmRSS")
	if _, err := fmt.Sscanf(sizes, "%f kB %f kB", &peak, &resident); err != nil {
		return 0, 0, fmt.Errorf("reading the memory of process %d: %w", pid, err)
	}
	return peak * 1024 / 1e6, resident * 1024 / 1e6, nil
}

// cpuTime returns the user and system time of all of a process's threads.
func cpuTime(pid int) (time.Duration, error) {
	stat, err := procFile(pid, "stat")
	if err != nil {
		return 0, err
	}
	afterName := strings.Fields(stat[strings.LastIndexByte(stat, ')')+1:])
	var total time.Duration
	for _, column := range afterName[11:13] { // utime and stime
		ticks, err := strconv.Atoi(column)
		if err != nil {
			return 0, fmt.Errorf("reading the CPU time of process %d: %w", pid, err)
		}
		total += time.Duration(ticks) * clockTick
	}
	return total, nil
}

func machine() string {
	description := fmt.Sprintf("%s/%s, %d cores", runtime.GOOS, runtime.GOARCH, runtime.NumCPU())
	info, _ := os.ReadFile("/proc/cpuinfo") // only Linux has it
	if model := field(string(info), "model name"); model != "" {
		description += " of " + model
	}
	return description
}

func procFile(pid int, name string) (string, error) {
	if runtime.GOOS != "linux" {
		return "", fmt.Errorf("memory and CPU are measured on Linux only; on %s use -measures start,small,large,slow",
			runtime.GOOS)
	}
	data, err := os.ReadFile(fmt.Sprintf("/proc/%d/%s", pid, name))
	return string(data), err
}

// field returns the value of the first "name: value" line with that name.
func field(lines, name string) string {
	for line := range strings.Lines(lines) {
		if key, value, _ := strings.Cut(line, ":"); strings.TrimSpace(key) == name {
			return strings.TrimSpace(value)
		}
	}
	return ""
}
