package jq

import (
	"encoding/binary"
	"io"
)

// A message between a process and its worker has a text and a JSON value, after the length of each.
// A request's text is the program, and an answer's is the failure, if there was one.
type lengths struct{ Text, Value uint32 }

func writeMessage(w io.Writer, text, value []byte) error {
	head := lengths{uint32(len(text)), uint32(len(value))} //nolint:gosec // both are bounded far lower
	if err := binary.Write(w, binary.LittleEndian, head); err != nil {
		return err
	}
	for _, part := range [][]byte{text, value} {
		if _, err := w.Write(part); err != nil {
			return err
		}
	}
	return nil
}

func readMessage(r io.Reader) (text, value []byte, err error) {
	var head lengths
	if err := binary.Read(r, binary.LittleEndian, &head); err != nil {
		return nil, nil, err
	}
	size := uint64(head.Text) + uint64(head.Value)
	if size > MaxMemory {
		return nil, nil, errMemory
	}
	both := make([]byte, size)
	_, err = io.ReadFull(r, both)
	return both[:head.Text], both[head.Text:], err
}
