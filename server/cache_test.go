package server_test

import (
	"bytes"
	"context"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"reflect"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"zero-mcp/policy"
	"zero-mcp/server"
	"zero-mcp/server/internal/servertest"
)

// lifeFillCache returns a cache folder with the API's present contract in it.
func lifeFillCache(t *testing.T, api *lifeAPI) string {
	t.Helper()
	dir := t.TempDir()
	options, _ := lifeOptions(0, dir)
	if _, err := server.New(servertest.Config(t, api.URL, options, io.Discard)).Load(t.Context()); err != nil {
		t.Fatal(err)
	}
	return dir
}

func TestCacheYieldsToAnAPIThatAnswersInTime(t *testing.T) {
	api := newLifeAPI(t, lifeContract("old get read"))
	dir := lifeFillCache(t, api)
	api.publish(lifeContract("new get read"))
	// The second start finds what the first one cached.
	for range 2 {
		synctest.Test(t, func(t *testing.T) {
			options, notices := lifeOptions(0, dir)
			s := api.connect(t, options)
			lifeWantTools(t, s, "zero_new")
			time.Sleep(time.Minute)
			lifeWantCount(t, "notices", notices, 0)
			lifeWantCount(t, "downloads", &api.downloads, 2)
		})
	}
}

func TestCacheIsServedAtTheDeadlineButWritesWait(t *testing.T) {
	api := newLifeAPI(t, lifeContract("look get read", "change post mutate"))
	options, notices := lifeOptions(0, lifeFillCache(t, api))
	held, release := lifeHeld(api.tagged(lifeContract("look get read", "change post never")))
	api.serve(held)

	started := time.Now()
	s := api.connect(t, options)
	lifeWantTools(t, s, "zero_change zero_look")
	if took := time.Since(started); took < 700*time.Millisecond || took > 7*time.Second {
		t.Errorf("the cache was served after %s, want 700 ms", took)
	}

	write := make(chan servertest.Result, 1)
	go func() {
		defer close(write)
		write <- s.Call("zero_change", "{}")
	}()
	if r := s.Call("zero_look", "{}"); r.IsError {
		t.Errorf("a read failed during the check: %s", r.Body)
	}
	select {
	case r := <-write:
		t.Fatalf("the write did not wait: %+v", r)
	case <-time.After(50 * time.Millisecond):
	}
	release()
	servertest.Contains(t, (<-write).Body, "only a person may", "Nothing was sent")
	lifeWantCount(t, "calls", &api.calls, 1)
	lifeWait(t, "the notice", func() bool { return notices.Load() == 1 })
	lifeWantTools(t, s, "zero_look")
}

func TestCacheStandsInUntilTheAPIIsBack(t *testing.T) {
	api := newLifeAPI(t, lifeContract("old get read"))
	dir := lifeFillCache(t, api)
	api.serve(func(http.ResponseWriter, *http.Request) { panic(http.ErrAbortHandler) })
	synctest.Test(t, func(t *testing.T) {
		options, notices := lifeOptions(server.DefaultRefresh, dir)
		started := time.Now()
		s := api.connect(t, options)
		lifeWantTools(t, s, "zero_old")
		if took := time.Since(started); took > 0 {
			t.Errorf("the list waited %s for an API that had failed", took)
		}
		servertest.Contains(t, s.Log(), "cannot fetch the contract", "stays in force")

		api.publish(lifeContract("new get read"))
		time.Sleep(2 * time.Second)
		lifeWantTools(t, s, "zero_new")
		lifeWantCount(t, "notices", notices, 1)
	})
}

func TestCacheHoldsNoDecision(t *testing.T) {
	api := newLifeAPI(t, lifeContract("look get read", "change post mutate", "drop delete destructive"))
	dir := lifeFillCache(t, api)
	for mode, want := range map[policy.Level]string{policy.Read: "zero_look", policy.Destructive: "zero_change zero_drop zero_look"} {
		options, _ := lifeOptions(0, dir)
		options.Mode = mode
		lifeWantTools(t, api.connect(t, options), want)
	}
	lifeWantCount(t, "downloads", &api.downloads, 1)
}

func TestCacheThatCannotBeWrittenCostsALine(t *testing.T) {
	file := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(file, nil, 0o600); err != nil {
		t.Fatal(err)
	}
	api := newLifeAPI(t, lifeContract("a get read"))
	synctest.Test(t, func(t *testing.T) {
		options, _ := lifeOptions(0, filepath.Join(file, "cache"))
		s := api.connect(t, options)
		lifeWantTools(t, s, "zero_a")
		time.Sleep(time.Second)
		servertest.Contains(t, s.Log(), "the contract was not cached")
	})
}

func TestCacheKeepsACutContractFromLoosening(t *testing.T) {
	api := newLifeAPI(t, lifeForbiddenLast)
	options, _ := lifeOptions(0, lifeFillCache(t, api))
	cut, _, _ := strings.Cut(lifeForbiddenLast, "      x-zero")
	api.publish(cut)
	lifeWantTools(t, api.connect(t, options), "zero_a")
}

func TestCacheIsNotServedUnderAnotherOverlay(t *testing.T) {
	api := newLifeAPI(t, lifeContract("a get read", "b get read"))
	overlay := filepath.Join(t.TempDir(), "overlay.yaml")
	options := lifeOverlayOptions(t.TempDir(), overlay)
	start := func(check func(*testing.T, *servertest.Session)) {
		synctest.Test(t, func(t *testing.T) {
			check(t, api.connect(t, options))
			time.Sleep(time.Second) // for the cache to be written
		})
	}
	lifeOverlay(t, overlay)
	start(func(t *testing.T, s *servertest.Session) { lifeWantTools(t, s, "zero_a zero_b") })
	lifeOverlay(t, overlay, "a never")
	start(func(t *testing.T, s *servertest.Session) { lifeWantTools(t, s, "zero_b") })

	lifeOverlay(t, overlay, "b never")
	api.serve(servertest.Reply(http.StatusInternalServerError, "text/plain", ""))
	start(func(t *testing.T, s *servertest.Session) {
		_, err := s.ListTools(t.Context(), nil)
		servertest.Contains(t, fmt.Sprint(err), "HTTP 500")
	})
}

func TestASavedOfferServesOnlyItsOwnConfiguration(t *testing.T) {
	api := newLifeAPI(t, lifeContract("look get read", "change post mutate"))
	dir := t.TempDir()
	// start returns the offer, and whether it came before the catalogue.
	start := func(mode policy.Level, org string) (offer server.Offer, early bool) {
		synctest.Test(t, func(t *testing.T) {
			options, _ := lifeOptions(0, dir)
			options.Mode = mode
			config := servertest.Config(t, api.URL, options, io.Discard)
			config.Org = org
			s := server.New(config)
			err := s.WatchDuring(t.Context(), func() {}, func(ctx context.Context) (err error) {
				offer, err = s.Offer(ctx)
				ended, end := context.WithCancel(ctx)
				end()
				c, _ := s.Catalogue(ended)
				early = c == nil
				time.Sleep(time.Second)
				return err
			})
			if err != nil {
				t.Fatal(err)
			}
		})
		return offer, early
	}
	for _, c := range []struct {
		mode policy.Level
		org  string
	}{{policy.Mutate, "org_a"}, {policy.Read, "org_a"}, {policy.Read, "org_b"}} {
		built, early := start(c.mode, c.org)
		if early || bytes.Contains(built.Listing, []byte("zero_change")) != (c.mode == policy.Mutate) {
			t.Errorf("%v got another's offer: %s", c, built.Listing)
		}
		servertest.Contains(t, built.Instructions, c.org)
		saved, early := start(c.mode, c.org)
		if !early || !reflect.DeepEqual(saved, built) {
			t.Errorf("%v: early is %t, and the offer is:\n%s", c, early, saved)
		}
	}
	api.publish(lifeContract("other get read"))
	offer, _ := start(policy.Read, "org_b")
	servertest.Contains(t, string(offer.Listing), "zero_other")
}
