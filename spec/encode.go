package spec

import (
	"bytes"
	"encoding/gob"
)

// Encode returns the contract in a form that [Decode] of the same build reads.
func (c *Contract) Encode() ([]byte, error) {
	var buf bytes.Buffer
	err := gob.NewEncoder(&buf).Encode(c)
	return buf.Bytes(), err
}

// Decode reads what [Contract.Encode] wrote.
func Decode(data []byte) (*Contract, error) {
	c := new(Contract)
	if err := gob.NewDecoder(bytes.NewReader(data)).Decode(c); err != nil {
		return nil, err
	}
	c.link()
	return c, nil
}

// link points every reference at its shared schema.
func (c *Contract) link() {
	for _, s := range c.Shared {
		s.Link(c.Shared)
	}
	for _, op := range c.Operations {
		for _, p := range op.Params {
			p.Schema.Link(c.Shared)
		}
		if op.Body != nil {
			op.Body.Schema.Link(c.Shared)
		}
		op.Reply.Secrets.Link(c.Shared)
	}
}
