package database

// Place is where a URL holds a field.
type Place int

// The places of scheme://user:password@host:port/path/path?option=value.
const (
	InOption Place = iota
	InUser
	InPassword
	InHost
	InPort
	// InPath fields take the path's segments, in the order of the Kind's Fields.
	InPath
)

// Field is one input of a kind's form. Any field may also be given as an option of the URL.
type Field struct {
	Name string `json:"name"`
	// Aliases are other names of the option, as other programs spell it. Letter case never matters.
	Aliases []string `json:"-"`
	Label   string   `json:"label"`
	Help    string   `json:"help,omitempty"`
	Place   Place    `json:"-"`
	Default string   `json:"default,omitempty"`
	// Choices, if any, are the only values.
	Choices []string `json:"choices,omitempty"`
	// Synonyms maps other programs' values, in lower case, to Choices.
	Synonyms map[string]string `json:"-"`
	Required bool              `json:"required,omitempty"`
	// Number allows only a whole number that is not negative.
	Number bool `json:"number,omitempty"`
	// Secret values are never printed or sent back to a form.
	Secret bool `json:"secret,omitempty"`
	// Long values have several lines, as a certificate does.
	Long bool `json:"long,omitempty"`
	// Advanced fields are ones that most people leave alone.
	Advanced bool `json:"advanced,omitempty"`
	// Local marks a field that names a file or socket on Assay's machine. Only the operator may set it.
	Local bool `json:"-"`
}

// The names of the fields that most kinds have.
const (
	Host     = "host"
	Port     = "port"
	User     = "user"
	Password = "password"
	Name     = "database"
	// Schemas lists, with commas between, the schemas to read.
	Schemas = "schemas"
	// Socket is a Unix socket, which Settings.Dial then connects to in place of the host.
	Socket = "socket"
)

// ServerFields are the fields of a server that is reached with a password, whose usual port is given.
func ServerFields(port string) []Field {
	return []Field{
		{Name: Host, Label: "Host", Place: InHost, Required: true},
		{Name: Port, Label: "Port", Place: InPort, Default: port, Number: true},
		{Name: User, Aliases: []string{"username", "user id"}, Label: "User", Place: InUser, Required: true},
		{Name: Password, Label: "Password", Place: InPassword, Secret: true},
	}
}

// Form lists the fields that a page may set.
func (k *Kind) Form() []Field {
	var form []Field
	for _, f := range k.Fields {
		if !f.Local {
			form = append(form, f)
		}
	}
	return form
}
