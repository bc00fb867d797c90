package main

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"runtime"
	"strings"
	"time"
)

const (
	lifeLimit = 2 * time.Minute
	exitLimit = 10 * time.Second
)

// A process is a running contestant that has listed its tools.
type process struct {
	client
	pid     int
	tools   listing
	startUp time.Duration // from before the exec to the last byte of the list
}

// with starts a contestant, lists its tools, hands it to use, and waits for it to exit.
func (b *bench) with(ctx context.Context, t turn, use func(*process) error) error {
	ctx, kill := context.WithTimeout(ctx, lifeLimit)
	defer kill()

	var stderr bytes.Buffer
	cmd := b.command(ctx, t)
	cmd.Stderr = &stderr
	cmd.WaitDelay = time.Second
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return err
	}
	// A wrapper's child can outlive the kill and hold the pipe open.
	context.AfterFunc(ctx, func() { _ = stdout.Close() })
	b.lines.Reset(stdout)

	runtime.GC() // now, rather than on the contestant's time
	began := time.Now()
	if err := cmd.Start(); err != nil {
		return err
	}
	p := &process{client: client{in: stdin, out: b.lines}, pid: cmd.Process.Pid}
	if p.tools, err = p.connect(); err == nil {
		p.startUp = p.tools.arrived.Sub(began)
		err = p.tools.covers(t.contract.operations)
	}
	if err == nil {
		err = use(p)
	}

	defer time.AfterFunc(exitLimit, kill).Stop()
	if err := errors.Join(err, stdin.Close(), cmd.Wait(), ctx.Err()); err != nil {
		return fmt.Errorf("%w\n%s", err, stderr.Bytes()[max(0, stderr.Len()-2000):])
	}
	return nil
}

// command gives a contestant a bare environment, so that no proxy, credential or setting of
// the user's reaches it, and the turn's folder as its home and cache.
func (b *bench) command(ctx context.Context, t turn) *exec.Cmd {
	urls := strings.NewReplacer("{spec}", b.api.URL+t.contract.path(), "{base}", b.api.URL)
	cmd := exec.CommandContext(ctx, t.who.command[0])
	for _, arg := range t.who.command[1:] {
		cmd.Args = append(cmd.Args, urls.Replace(arg))
	}
	for _, variable := range t.who.env {
		cmd.Env = append(cmd.Env, urls.Replace(variable))
	}
	cmd.Env = append(cmd.Env, "PATH="+os.Getenv("PATH"), "DO_NOT_TRACK=1",
		"HOME="+t.home, "XDG_CACHE_HOME="+t.home, "LocalAppData="+t.home)
	return cmd
}
