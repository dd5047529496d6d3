"""What every other package leans on: errors, arrays, threads and things made on first use."""
