// Package lists has the set operations on ordered lists that package slices lacks. Each takes linear time.
package lists

import "slices"

// Short is the length up to which a search needs no index.
const Short = 16

// Set returns the elements of a list as a set.
func Set[T comparable](list []T) map[T]bool {
	set := make(map[T]bool, len(list))
	for _, v := range list {
		set[v] = true
	}
	return set
}

// memberOf returns a test for the elements of a list, to be used n times.
func memberOf[T comparable](list []T, n int) func(T) bool {
	if min(len(list), n) <= Short {
		return func(v T) bool { return slices.Contains(list, v) }
	}
	set := Set(list)
	return func(v T) bool { return set[v] }
}

// Unite returns a and then what b adds to it. Neither is modified.
func Unite[T comparable](a, b []T) []T {
	if len(a) == 0 {
		return b
	}
	return append(slices.Clip(a), Without(b, a)...)
}

// Without returns the elements of a that b lacks.
func Without[T comparable](a, b []T) []T {
	return slices.DeleteFunc(slices.Clone(a), memberOf(b, len(a)))
}

// Shared returns the elements of a that b has too.
func Shared[T comparable](a, b []T) []T {
	var common []T
	inB := memberOf(b, len(a))
	for _, v := range a {
		if inB(v) {
			common = append(common, v)
		}
	}
	return common
}

// Distinct drops a list's repeats, in place.
func Distinct[T comparable](list []T) []T {
	if len(list) < 2 {
		return list
	}
	seen := make(map[T]bool, len(list))
	return slices.DeleteFunc(list, func(v T) bool {
		repeated := seen[v]
		seen[v] = true
		return repeated
	})
}
