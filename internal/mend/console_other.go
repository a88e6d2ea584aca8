//go:build !unix

package mend

func discardTypedAhead(int) {}
