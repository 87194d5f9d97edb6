package sqlserver

import (
	"bytes"
	"crypto/hmac"
	"crypto/md5"
	"crypto/tls"
	"encoding/binary"
	"encoding/hex"
	"io"
	"net"
	"strings"
	"unicode/utf16"
)

// The kinds of TDS packet.
const (
	reply     = 4
	attention = 6
	prelogin  = 18
)

// standIn speaks as much of TDS 7.4 and 8 as a client needs to sign in, get rows and errors, and cancel.
// Its one account is ann, or CORP\ann, with the password "password", in the database shop.
type standIn struct {
	tls    *tls.Config
	strict bool
	// answer gives the tokens for a request's text. With nil it keeps working until the client cancels.
	answer func(request string) []byte
	// cancelled hears of each attention packet.
	cancelled chan struct{}
}

func pack(values ...any) []byte {
	var packed []byte
	for _, value := range values {
		packed, _ = binary.Append(packed, binary.LittleEndian, value)
	}
	return packed
}

func wide(text string) []byte { return pack(utf16.Encode([]rune(text))) }

func narrow(data []byte) string {
	units := make([]uint16, len(data)/2)
	_, _ = binary.Decode(data, binary.LittleEndian, units)
	return string(utf16.Decode(units))
}

func sized(data []byte) []byte { return pack(uint16(len(data)), data) }

func done(status uint16) []byte { return pack(byte(0xFD), status, uint16(0), uint64(0)) }

func errorToken(number int32, message string) []byte {
	return pack(byte(0xAA), sized(pack(number, []byte{1, 14}, uint16(len(message)), wide(message), []byte{0, 0}, int32(1))))
}

func failure(number int32, message string) []byte { return pack(errorToken(number, message), done(2)) }

// resultSet takes each column's TYPE_INFO, and each row's encoded cells.
func resultSet(types [][]byte, rows ...[]byte) []byte {
	tokens := pack(byte(0x81), uint16(len(types)))
	for _, info := range types {
		tokens = pack(tokens, uint32(0), uint16(1), info, byte(1), wide("c"))
	}
	for _, row := range rows {
		tokens = pack(tokens, byte(0xD1), row)
	}
	return pack(tokens, done(0))
}

var nvarchar = pack(byte(0xE7), uint16(8000), []byte{9, 4, 0xD0, 0, 0x34})

// textSet takes rows whose cells have | between.
func textSet(lines ...string) []byte {
	var types, rows [][]byte
	for _, line := range lines {
		var row []byte
		types = nil
		for cell := range strings.SplitSeq(line, "|") {
			types, row = append(types, nvarchar), pack(row, sized(wide(cell)))
		}
		rows = append(rows, row)
	}
	return resultSet(types, rows...)
}

func receive(conn io.Reader) (kind byte, message []byte) {
	for {
		head := make([]byte, 8)
		if _, err := io.ReadFull(conn, head); err != nil {
			return 0, nil
		}
		body := make([]byte, binary.BigEndian.Uint16(head[2:])-8)
		_, _ = io.ReadFull(conn, body)
		if message = append(message, body...); head[1]&1 == 1 {
			return head[0], message
		}
	}
}

func send(conn io.Writer, kind byte, message []byte) {
	_, _ = conn.Write(pack([]byte{kind, 1}, binary.BigEndian.AppendUint16(nil, uint16(len(message)+8)), []byte{0, 0, 1, 0}, message))
}

// handshake carries TLS inside pre-login packets, until it is over.
type handshake struct {
	net.Conn
	unread bytes.Buffer
	over   bool
}

func (h *handshake) Read(p []byte) (int, error) {
	if h.over {
		return h.Conn.Read(p)
	}
	if h.unread.Len() == 0 {
		_, message := receive(h.Conn)
		h.unread.Write(message)
	}
	return h.unread.Read(p)
}

func (h *handshake) Write(p []byte) (int, error) {
	if h.over {
		return h.Conn.Write(p)
	}
	send(h.Conn, prelogin, p)
	return len(p), nil
}

func (s standIn) serve(conn net.Conn) {
	if s.strict {
		conn = tls.Server(conn, s.tls)
	}
	receive(conn)
	encryption := byte(2) // not supported
	if s.tls != nil {
		encryption = 3 // required
	}
	send(conn, reply, []byte{1, 0, 6, 0, 1, 0xFF, encryption})
	if s.tls != nil && !s.strict {
		config, wrapped := s.tls.Clone(), &handshake{Conn: conn}
		config.MaxVersion = tls.VersionTLS12 // as on a real server, which has TLS 1.3 only with TDS 8
		secured := tls.Server(wrapped, config)
		if secured.Handshake() != nil {
			return
		}
		conn, wrapped.over = secured, true
	}
	if _, login := receive(conn); login != nil {
		send(conn, reply, signIn(conn, login))
	}
	for {
		switch kind, request := receive(conn); kind {
		case 0:
			return
		case attention:
			s.cancelled <- struct{}{}
			send(conn, reply, done(0x20))
		default: // the texts in these tests are ASCII
			if tokens := s.answer(string(bytes.ReplaceAll(request, []byte{0}, nil))); tokens != nil {
				send(conn, reply, tokens)
			}
		}
	}
}

func signIn(conn net.Conn, login []byte) []byte {
	field := func(at int) []byte {
		return login[binary.LittleEndian.Uint16(login[at:]):][:2*binary.LittleEndian.Uint16(login[at+2:])]
	}
	password := field(44)
	for i, b := range password {
		password[i] = (b^0xA5)<<4 | (b^0xA5)>>4
	}
	known := narrow(field(40)) == "ann" && narrow(password) == "password"
	if integrated := login[25]&0x80 != 0; integrated {
		known = len(password) == 0 && challenge(conn)
	}
	switch {
	case !known:
		return failure(18456, "Login failed for user 'ann'.")
	case narrow(field(68)) != "shop":
		return pack(errorToken(4060, "Cannot open database requested by the login."), failure(18456, "Login failed for user 'ann'."))
	}
	return pack(byte(0xAD), sized([]byte{1, 0x74, 0, 0, 4, 0, 16, 0, 0, 0}), done(0))
}

// challenge checks an NTLMv2 answer, as MS-NLMP 3.3.2 computes it.
func challenge(conn net.Conn) bool {
	const unicodeExtendedWithTarget = uint32(0x00880001)
	nonce := []byte("12345678")
	send(conn, reply, pack(byte(0xED), sized(pack([]byte("NTLMSSP\x00"), uint32(2), uint32(0), uint32(48), unicodeExtendedWithTarget,
		nonce, uint64(0), uint16(4), uint16(4), uint32(48), uint32(0)))))
	_, answer := receive(conn)
	field := func(at int) []byte {
		return answer[binary.LittleEndian.Uint32(answer[at+4:]):][:binary.LittleEndian.Uint16(answer[at:])]
	}
	sign := func(key, message []byte) []byte {
		mac := hmac.New(md5.New, key)
		mac.Write(message)
		return mac.Sum(nil)
	}
	hashOfPassword, _ := hex.DecodeString("8846f7eaee8fb117ad06bdd830b7586c")
	proof, blob := field(20)[:16], field(20)[16:]
	return narrow(field(28)) == "CORP" && narrow(field(36)) == "ann" &&
		bytes.Equal(proof, sign(sign(hashOfPassword, wide("ANNCORP")), pack(nonce, blob)))
}
