"""The long solve of two-player ONE UP, behind `onelib solve`. docs/solution.md explains the method."""
