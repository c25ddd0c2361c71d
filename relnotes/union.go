package relnotes

import "slices"

// union appends the items of more that list lacks, and never writes to list.
func union[T comparable](list, more []T) []T {
	return unionFunc(list, more, func(item T) T { return item })
}

// unionFunc is union for items that are equal if their keys are.
func unionFunc[T any, K comparable](list, more []T, key func(T) K) []T {
	if len(more) == 0 {
		return list
	}
	if len(list) == 0 {
		return more
	}
	seen := make(map[K]bool, len(list))
	for _, item := range list {
		seen[key(item)] = true
	}
	list = slices.Clip(list)
	for _, item := range more {
		k := key(item)
		if !seen[k] {
			seen[k] = true
			list = append(list, item)
		}
	}
	return list
}

// orElse is cmp.Or for lists.
func orElse[T any](list, fallback []T) []T {
	if len(list) == 0 {
		return fallback
	}
	return list
}
