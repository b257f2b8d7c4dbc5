"""Work that takes many solves: audits, cross-checks, surveys, minimal boards and claims."""
