package server

import (
	"bytes"
	"context"
	"fmt"
	"strconv"
	"time"

	"zero-mcp/server/internal/catalogue"
)

// An Offer is what a client is shown of a catalogue. It decides nothing: each call is judged by the catalogue itself.
type Offer struct {
	Instructions string
	// Listing is the JSON array of the tools.
	Listing []byte
}

// A savedOffer is the offer that an earlier run cached beside the contract. It spares the
// handshake the wait for the catalogue: 30 ms of 45, on a contract of 1,200 operations.
type savedOffer struct {
	Offer
	// valid is closed once the API has confirmed the contract. The offer is not read before.
	valid chan struct{}
}

// headStart is how long the handshake and the first list have the processor before the catalogue is built.
const headStart = 10 * time.Millisecond

// Offer waits for the start to settle, and returns the offer in force. With an error, only its instructions are set.
func (s *Server) Offer(ctx context.Context) (Offer, error) {
	select {
	case <-s.saved.valid:
	case <-s.ready:
	case <-ctx.Done():
	}
	if isClosed(s.saved.valid) && !isClosed(s.ready) {
		return s.saved.Offer, nil
	}
	c, err := s.Catalogue(ctx)
	if err == nil {
		err = c.Err()
	}
	if err != nil {
		return Offer{Instructions: s.Instructions(c)}, err
	}
	return Offer{Instructions: s.Instructions(c), Listing: c.Listing}, nil
}

// offerKey spells all that an offer depends on, besides the contract and the build.
func (s *Server) offerKey() string {
	return strconv.Quote(fmt.Sprintf("%#v %q %q", s.config.Options, s.config.Org, s.config.Client.Host()))
}

// encodeOffer returns a catalogue's offer as three lines, or nil if a start on it must fail.
func (s *Server) encodeOffer(c *catalogue.Catalogue) []byte {
	if c == nil || c.Err() != nil || c.CheckChoices() != nil {
		return nil
	}
	head := s.offerKey() + "\n" + strconv.Quote(s.Instructions(c)) + "\n"
	return append([]byte(head), c.Listing...)
}

// useSavedOffer lets clients go on with an encoded offer, if it was made for this configuration.
func (s *Server) useSavedOffer(ctx context.Context, encoded []byte) {
	rest, fits := bytes.CutPrefix(encoded, []byte(s.offerKey()+"\n"))
	quoted, listing, _ := bytes.Cut(rest, []byte("\n"))
	instructions, err := strconv.Unquote(string(quoted))
	if !fits || err != nil {
		return
	}
	s.saved.Offer = Offer{Instructions: instructions, Listing: listing}
	close(s.saved.valid)
	sleep(ctx, headStart)
}
