package saved

import (
	"bytes"
	"encoding/json"
	"errors"
	"io"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
)

// jsonDocument takes one JSON value from a stream, and hands out a list's items one by one.
type jsonDocument struct {
	*reading
	decoder *json.Decoder
	// taken counts the bytes that the decoder has read.
	taken int64
}

func (d *jsonDocument) Read(buffer []byte) (int, error) {
	if d.taken-d.decoder.InputOffset() > maxPieceBytes {
		return 0, errPieceTooLarge
	}
	n, err := d.stream.Read(buffer)
	d.taken += int64(n)
	return n, err
}

func (d *jsonDocument) buffered() []byte {
	text, _ := io.ReadAll(d.decoder.Buffered())
	return text
}

// line is the one at which the decoder stands.
func (d *jsonDocument) line() int {
	var ahead lineCounter
	_, _ = io.Copy(&ahead, d.decoder.Buffered())
	return d.stream.line - int(ahead)
}

type lineCounter int

func (c *lineCounter) Write(text []byte) (int, error) {
	*c += lineCounter(linesIn(text))
	return len(text), nil
}

func (r *reading) readJSON() error {
	d := &jsonDocument{reading: r}
	d.decoder = json.NewDecoder(d)
	if err := d.read(); err != nil {
		return d.locate(err)
	}
	r.stream.putBack(d.buffered())
	return nil
}

func (d *jsonDocument) read() error {
	rest := piece{line: d.stream.line, text: []byte("{")}
	opening, err := d.decoder.Token()
	if err != nil {
		return err
	}
	var stated metav1.TypeMeta
	hadItems := opening == json.Delim('[')
	if hadItems {
		err = d.items(stated)
	}
	for opening == json.Delim('{') && err == nil && d.decoder.More() {
		var key json.Token
		if key, err = d.decoder.Token(); err != nil {
			break
		}
		if key == "items" && d.arrayFollows() {
			_, _ = d.decoder.Token()
			hadItems, err = true, d.items(itemsOf(stated))
			continue
		}
		var value json.RawMessage
		if err = d.decoder.Decode(&value); len(rest.text) > maxPieceBytes {
			err = errPieceTooLarge
		}
		// The field keeps its line, for a message to name.
		name, _ := json.Marshal(key)
		blank := bytes.Repeat([]byte("\n"), max(d.line()-linesIn(value)-rest.line-linesIn(rest.text), 0))
		rest.text = append(bytes.Join([][]byte{rest.text, blank, name, []byte(":"), value}, nil), ',')
		if field := map[any]*string{"kind": &stated.Kind, "apiVersion": &stated.APIVersion}[key]; field != nil {
			_ = json.Unmarshal(value, field)
		}
	}
	if err == nil && opening == json.Delim('{') {
		_, err = d.decoder.Token()
	}
	if err == nil {
		rest.text = append(bytes.TrimSuffix(rest.text, []byte(",")), '}')
		d.rest(rest, hadItems)
	}
	return err
}

// arrayFollows looks past a key's colon.
func (d *jsonDocument) arrayFollows() bool {
	const enough = 64
	ahead, _ := io.ReadAll(io.LimitReader(d.decoder.Buffered(), enough))
	ahead = append(ahead, d.stream.peek(enough)[:min(enough, len(d.stream.unread))]...)
	return bytes.HasPrefix(bytes.TrimLeft(ahead, ": \t\n"), []byte("["))
}

// items reads an array whose opening bracket has been taken.
func (d *jsonDocument) items(implied metav1.TypeMeta) error {
	for d.decoder.More() {
		var value json.RawMessage
		if err := d.decoder.Decode(&value); err != nil {
			return err
		}
		d.item(piece{text: value, line: d.line() - linesIn(value)}, implied)
	}
	_, err := d.decoder.Token()
	return err
}

// locate gives an error its line. The decoder stands before the value at fault.
func (d *jsonDocument) locate(err error) error {
	ahead := d.buffered()
	value := bytes.TrimLeft(ahead, ",: \t\n")
	at := len(ahead) - len(value)
	if errors.Is(err, io.EOF) || errors.Is(err, io.ErrUnexpectedEOF) {
		return lineError{d.line() + linesIn(bytes.TrimRight(ahead, " \t\n")), errors.New("the JSON is cut short")}
	}
	if again, ok := errors.AsType[*json.SyntaxError](json.NewDecoder(bytes.NewReader(value)).Decode(new(json.RawMessage))); ok {
		at += max(int(again.Offset)-1, 0)
	}
	return lineError{d.line() + linesIn(ahead[:min(at, len(ahead))]), err}
}
