package jq

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"io"
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"time"
	"unsafe"

	"github.com/itchyny/gojq"
	"github.com/tidwall/gjson"
)

// WorkerArgument is the only argument of a process that is to call [Serve].
const WorkerArgument = "--jq-worker"

// Serve answers requests until they end or one fails, and returns the exit code.
// The process must then exit, since nothing else stops a program that is past its bounds.
func Serve(requests io.Reader, answers io.Writer) int {
	// The watch must run while the program is in one long copy and the collector waits for it.
	runtime.GOMAXPROCS(4)
	debug.SetGCPercent(400)
	debug.SetMemoryLimit(MaxMemory * 3 / 4) // so that garbage does not count
	debug.SetMaxStack(MaxMemory / 4)
	for {
		source, input, err := readMessage(requests)
		if err != nil {
			return 0
		}
		output, err := runBounded(string(source), input)
		if errors.Is(err, errMemory) {
			return 1 // an answer would allocate, and so wait for the collector while the program goes on
		}
		if err != nil {
			const longest = 2000 // error(.) has the whole input in its text
			text := []byte(cmp.Or(err.Error(), "error"))
			_ = writeMessage(answers, text[:min(len(text), longest)], nil) // nobody is left to tell
			return 1
		}
		if writeMessage(answers, nil, output) != nil {
			return 1
		}
		// The next input arrives before the watch starts, and must not come on top of a large one.
		if len(input) > MaxMemory/64 {
			debug.FreeOSMemory()
		}
	}
}

// runBounded gives up on a program, and leaves it running, once it passes a bound.
func runBounded(source string, input []byte) ([]byte, error) {
	var output []byte
	done := make(chan error, 1)
	go func() {
		var err error
		output, err = evaluate(source, input)
		done <- err
	}()

	held := []metrics.Sample{{Name: "/memory/classes/total:bytes"}, {Name: "/memory/classes/heap/released:bytes"}}
	deadline := time.After(MaxTime)
	// An allocation counts as soon as it is made, and filling it takes far longer than this.
	check := time.NewTicker(2 * time.Millisecond)
	defer check.Stop()
	for {
		select {
		case err := <-done:
			return output, err
		case <-deadline:
			return nil, errTime
		case <-check.C:
			metrics.Read(held)
			if held[0].Value.Uint64()-held[1].Value.Uint64() > MaxMemory {
				return nil, errMemory
			}
		}
	}
}

func evaluate(source string, input []byte) ([]byte, error) {
	code, err := compile(source)
	if err != nil {
		return nil, err
	}
	text := unsafe.String(unsafe.SliceData(input), len(input)) //nolint:gosec // nothing changes it
	var outputs [][]byte
	size := 0
	values := code.Run(decode(gjson.Parse(text)))
	for value, more := values.Next(); more; value, more = values.Next() {
		if err, failed := value.(error); failed {
			if halt, ok := errors.AsType[*gojq.HaltError](err); ok && halt.Value() == nil {
				break
			}
			return nil, err
		}
		output, err := gojq.Marshal(value)
		if err != nil {
			return nil, err
		}
		size += len(output) + len(",")
		if size > maxOutput {
			return nil, errOutput
		}
		outputs = append(outputs, output)
	}
	joined := bytes.Join(outputs, []byte(","))
	if len(outputs) <= 1 {
		return joined, nil
	}
	return append(append([]byte("["), joined...), ']'), nil
}

// decode returns a value in gojq's types. Its strings and numbers share the input's bytes.
func decode(value gjson.Result) any {
	switch {
	case value.Type == gjson.String:
		return value.Str
	case value.Type == gjson.Number:
		return json.Number(value.Raw)
	case value.IsArray():
		items := []any{}
		for _, item := range value.ForEach {
			items = append(items, decode(item))
		}
		return items
	case value.IsObject():
		members := map[string]any{}
		for key, member := range value.ForEach {
			members[key.Str] = decode(member)
		}
		return members
	}
	return value.Value()
}
