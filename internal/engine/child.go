package engine

import (
	"context"
	"encoding/gob"
	"errors"
	"fmt"
	"io"
	"os"
	"os/exec"
	"path/filepath"
)

// child is the guard's third wall: another process of this program, which can be killed whatever it does.
type child struct {
	cmd      *exec.Cmd
	input    io.Closer
	requests *gob.Encoder
	replies  *gob.Decoder
	setup    setup
}

// startChild starts the program with the flag and no environment, in a new folder of the cache.
func startChild(flag string, c cache, limits Limits) (_ *child, err error) {
	program, err := ownProgram()
	if err != nil {
		return nil, err
	}
	folder, err := c.scratchFolder()
	if err != nil {
		return nil, err
	}
	defer func() {
		if err != nil {
			err = errors.Join(fmt.Errorf("start the guard's process: %w", err), os.RemoveAll(folder))
		}
	}()
	sweep(filepath.Dir(folder))
	cmd := exec.Command(program, flag)
	cmd.Env = []string{}
	stdin, err := cmd.StdinPipe()
	if err != nil {
		return nil, err
	}
	stdout, err := cmd.StdoutPipe()
	if err != nil {
		return nil, err
	}
	if err := cmd.Start(); err != nil {
		return nil, err
	}
	started := &child{cmd, stdin, gob.NewEncoder(stdin), gob.NewDecoder(stdout), setup{Folder: folder, Limits: limits}}
	if err := started.requests.Encode(started.setup); err != nil {
		return nil, errors.Join(err, started.stop())
	}
	return started, nil
}

// errCrashed is inside the error of a child that ended by itself.
var errCrashed = errors.New("the guard's process ended")

// call returns the reply to one request. After an error the child is gone.
func (c *child) call(ctx context.Context, r request) (reply, error) {
	limits := c.setup.Limits
	if r.Run != nil && r.Run.Into != "" {
		limits.Timeout *= keepPatience
	}
	ctx, cancel := context.WithTimeoutCause(ctx, limits.Timeout, limits.tooSlow())
	defer cancel()
	spare := context.AfterFunc(ctx, func() { _ = c.cmd.Process.Kill() })
	var answered reply
	err := c.requests.Encode(r)
	if err == nil {
		err = c.replies.Decode(&answered)
	}
	killed := !spare()
	if err == nil && !killed {
		answered.Result.Rows, answered.Cells = answered.Cells.unpack(), cells{}
		return answered, nil
	}
	err = errors.Join(err, c.stop())
	switch {
	case killed:
		return reply{}, context.Cause(ctx)
	case c.cmd.ProcessState.ExitCode() == exitOutOfMemory:
		return reply{}, limits.outOfMemory()
	}
	return reply{}, engineStopped().Because(fmt.Errorf("%w (%v): %w", errCrashed, c.cmd.ProcessState, err))
}

// stop kills the child, which holds nothing worth saving, and removes its folder.
func (c *child) stop() error {
	// These fail only for a process that has ended, or to report how it did.
	_ = c.cmd.Process.Kill()
	_ = c.input.Close()
	_ = c.cmd.Wait()
	return os.RemoveAll(c.setup.Folder)
}
