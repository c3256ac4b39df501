# Whether a sensor on the victim's network can see each technique of Enterprise and ICS ATT&CK 19.1.
# The verdicts and reasons are model-labelled. docs/relevance.md has the rules, and how they were checked.
# A sub-technique is listed only where it differs from its parent.
format: 1

# The defining action crosses the monitored network.
network:
  # Enterprise
  T1001: The disguise is applied to the control traffic itself. # Data Obfuscation
  T1003.006: The secrets are requested from a domain controller by replication calls. # DCSync
  T1008: The implant opens another connection when its first one fails. # Fallback Channels
  T1016.001: The test is a ping or request to an outside address. # Internet Connection Discovery
  T1020: The data is sent out as soon as it is gathered. # Automated Exfiltration
  T1021: The adversary logs in from one machine to another, over RDP, SMB, SSH or the like. # Remote Services
  T1029: The transfers recur at set times. # Scheduled Transfer
  T1030: The data leaves in pieces of a set size. # Data Transfer Size Limits
  T1036.012: The false browser identity is sent with each request. # Browser Fingerprint
  T1039: The files are read from a share on another machine. # Data from Network Shared Drive
  T1041: The data leaves on the control channel. # Exfiltration Over C2 Channel
  T1046: Ports of other hosts are probed. # Network Service Discovery
  T1048: The data leaves on a connection of its own. # Exfiltration Over Alternative Protocol
  T1069.002: The groups are asked of a domain controller over LDAP or RPC. # Domain Groups
  T1071: Commands travel as web, DNS, mail or other ordinary traffic. # Application Layer Protocol
  T1072: The management server pushes the command or package to its clients. # Software Deployment Tools
  T1074.002: Data is copied from several machines to one. # Remote Data Staging
  T1080: The tainted file is written to a share, and read from it by others. # Taint Shared Content
  T1087.002: The accounts are asked of a domain controller over LDAP or RPC. # Domain Account
  T1090: Traffic is relayed through another machine. # Proxy
  T1095: Commands travel in ICMP, UDP or raw TCP. # Non-Application Layer Protocol
  T1102: The implant exchanges requests with a public web service. # Web Service
  T1104: Each stage opens a channel of its own. # Multi-Stage Channels
  T1105: The file is downloaded into the network. # Ingress Tool Transfer
  T1110: Each guess is a login attempt against a service. # Brute Force
  T1132: The encoding is applied to the control traffic itself. # Data Encoding
  T1133: The adversary connects from outside to a VPN, gateway or other exposed service. # External Remote Services
  T1135: Other hosts are asked for their shares over SMB or NFS. # Network Share Discovery
  T1187: The victim is made to authenticate to the adversary's server over SMB or WebDAV. # Forced Authentication
  T1189: The browser fetches the hostile page and its exploit. # Drive-by Compromise
  T1190: The exploit is a request to a listening service. # Exploit Public-Facing Application
  T1204.001: Following the link sends a request to the adversary's site. # Malicious Link
  T1205: The signal is a packet, or a series of them, sent to the implant. # Traffic Signaling
  T1207: The false controller registers and replicates over RPC with a real one. # Rogue Domain Controller
  T1210: The exploit is sent to a service on another machine. # Exploitation of Remote Services
  T1219: The tool keeps a connection to its operator or to the vendor's relay. # Remote Access Tools
  T1482: Trusts are asked of a domain controller over LDAP or RPC. # Domain Trust Discovery
  T1496.001: A miner keeps a connection to its pool. # Compute Hijacking
  T1496.002: The victim's link carries others' traffic. # Bandwidth Hijacking
  T1498: The flood is the traffic. # Network Denial of Service
  T1499: The requests that exhaust or crash the service are sent to it. # Endpoint Denial of Service
  T1505.003: A web shell does nothing until a request brings it a command. # Web Shell
  T1542.005: The device fetches the hostile image from a TFTP server. # TFTP Boot
  T1550.002: The hash is used in an NTLM exchange with another machine. # Pass the Hash
  T1550.003: The ticket is shown to a domain controller or another server. # Pass the Ticket
  T1552.006: The policy files are read from a domain controller's share. # Group Policy Preferences
  T1557: Forged replies draw the traffic through the adversary. # Adversary-in-the-Middle
  T1558.003: Service tickets are requested from a domain controller, often many and with a weak cipher. # Kerberoasting
  T1558.004: A domain controller is asked for replies without pre-authentication. # AS-REP Roasting
  T1565.002: The data is altered on its way between systems. # Transmitted Data Manipulation
  T1567: The data is uploaded to a public web service. # Exfiltration Over Web Service
  T1568: The implant finds its server by DNS lookups. # Dynamic Resolution
  T1570: Files are copied from one inside machine to another. # Lateral Tool Transfer
  T1571: A protocol is spoken on a port where it does not belong. # Non-Standard Port
  T1572: One protocol is carried inside another. # Protocol Tunneling
  T1573: The handshake, sizes and timing of the channel show, though its content does not. # Encrypted Channel
  T1595: Every probe is a packet sent to the victim's addresses. # Active Scanning
  T1599: Traffic passes a boundary that should have stopped it. # Network Boundary Bridging
  T1602: A device's configuration is pulled over SNMP or a management protocol. # Data from Configuration Repository
  T1615: Policies are read from a domain controller over LDAP and SMB. # Group Policy Discovery
  T1659: The hostile content is inserted into traffic on its way to the victim. # Content Injection
  # ICS
  T0806: The same output is written again and again through the control protocol. # Brute Force I/O
  T0814: The flood or the malformed request is sent to the device. # Denial of Service
  T0817: The browser fetches the hostile page and its exploit. # Drive-by Compromise
  T0819: The exploit is a request to a listening service. # Exploit Public-Facing Application
  T0822: The adversary connects from outside to a VPN or another gateway. # External Remote Services
  T0830: Forged replies draw the traffic through the adversary. # Adversary-in-the-Middle
  T0843: The program is sent from a workstation to the controller. # Program Download
  T0845: The controller sends its program to the machine that asks. # Program Upload
  T0846: Devices are found by probes and broadcasts. # Remote System Discovery
  T0848: A machine that is not the master sends a master's requests to outstations. # Rogue Master
  T0861: Points and tags are browsed or read through the control protocol. # Point & Tag Identification
  T0866: The exploit is sent to a service on another machine. # Exploitation of Remote Services
  T0867: Files are copied from one inside machine to another. # Lateral Tool Transfer
  T0868: The controller is asked for its mode. # Detect Operating Mode
  T0869: Commands travel as web, OPC or other ordinary traffic. # Standard Application Layer Protocol
  T0883: The device is reached straight from the Internet. # Internet Accessible Device
  T0884: Traffic is relayed through another machine. # Connection Proxy
  T0885: The channel uses a port that is normally open. # Commonly Used Port
  T0886: The adversary logs in from one machine to another. # Remote Services
  T0888: Devices are asked for their make, model and settings. # Remote System Information Discovery
  T1691: Commands or reports that should cross the network fail to arrive. # Block Operational Technology Message
  T1692: The forged command or report is a message of the control protocol. # Unauthorized Message
  T1695.002: The device's usual traffic stops. # Ethernet

# Some common ways of doing it cross the network, and others do not.
partial:
  # Enterprise
  T1018: Sweeps and directory queries cross the network. Reading the hosts file or the ARP cache does not. # Remote System Discovery
  T1027.006: The page that assembles the file can be inspected in transit, unless it is opened from an attachment. # HTML Smuggling
  T1027.017: The image with the script can be inspected in transit, unless it is opened from an attachment. # SVG Smuggling
  T1047: Calls to another machine use DCOM or WinRM. Local calls send nothing. # Windows Management Instrumentation
  T1053: A task can be registered on another machine over RPC. Most are made locally. # Scheduled Task/Job
  T1059.004: A bare reverse shell or an injected command line puts the shell's own input and output on the wire. # Unix Shell
  T1059.008: A device's command line is mostly reached over SSH or Telnet, and otherwise at its console. # Network Device CLI
  T1069: Domain groups are asked of a directory server. Local and cloud groups are not. # Permission Groups Discovery
  T1078: A remote login crosses the network, though it looks like its owner's. A console login does not. # Valid Accounts
  T1087: Domain and mail accounts are asked of a server. Local and cloud accounts are not. # Account Discovery
  T1114: Mailboxes on a server are read over the network. Local mail files are not. # Email Collection
  T1119: A script that sweeps shares or services makes traffic. One that sweeps the local disk does not. # Automated Collection
  T1136.002: From a member machine, the request goes to a domain controller. On the controller it is local. # Domain Account
  T1185: A browser used as a relay talks to its controller. Altering pages within it makes no traffic. # Browser Session Hijacking
  T1197: A job that moves files makes web or SMB traffic. One that only starts a program does not. # BITS Jobs
  T1199: A partner's link into the network can be watched, but rights delegated in a cloud service cannot. # Trusted Relationship
  T1200: A planted computer announces itself and talks. A passive tap or a keystroke injector stays silent. # Hardware Additions
  T1201: A domain's policy is asked of a controller. A host's own is read locally. # Password Policy Discovery
  T1203: An exploit served to a client can be matched in transit. One inside an opened file runs unseen. # Exploitation for Client Execution
  T1204: Following a link makes a request. Opening a file makes none. # User Execution
  T1212: An exploit against an authentication service crosses the network. One against a local store does not. # Exploitation for Credential Access
  T1213: Queries cross the network where the victim runs the repository, and not where a provider does. # Data from Information Repositories
  T1219.003: A remote keyboard device may use the victim's network, or a mobile link of its own. # Remote Access Hardware
  T1221: A document that names a remote template fetches it when opened. A local template makes no traffic. # Template Injection
  T1486: Encrypting a share rewrites its files over the network. Encrypting the local disk sends nothing. # Data Encrypted for Impact
  T1491: A changed site is uploaded and served over the network. A changed desktop is not. # Defacement
  T1496: Mining and resold bandwidth make steady traffic. Misused cloud and messaging services do not. # Resource Hijacking
  T1505: A web shell is driven by requests. Most other components work inside the server's software. # Server Software Component
  T1526: Calls to the provider's API cross the network only if they are made from inside it. # Cloud Service Discovery
  T1530: Downloads from the storage service cross the network only if they are made from inside it. # Data from Cloud Storage
  T1534: The message crosses the network where the victim runs its own mail or chat server. # Internal Spearphishing
  T1537: A copy within the provider stays unseen. An upload from inside the network does not. # Transfer Data to Cloud Account
  T1550: Hashes and tickets are shown to servers inside the network. Tokens and cookies mostly go to cloud services. # Use Alternate Authentication Material
  T1552.005: The metadata query stays within the instance, but a forged request that causes it comes from outside. # Cloud Instance Metadata API
  T1552.007: A remote container API is asked over the network, and a local socket is not. # Container API
  T1558: Tickets are requested from or shown to servers, but stolen and forged on the host. # Steal or Forge Kerberos Tickets
  T1563: Taking over a session is local, but what is then done in it travels on its connection. # Remote Service Session Hijacking
  T1565: Data can be altered in transit, or at rest where no traffic shows it. # Data Manipulation
  T1566: The message and the click cross the network, unless they stay with a hosted service or a private device. # Phishing
  T1569.002: Tools of the PsExec kind drive another machine's service manager over SMB. Local use sends nothing. # Service Execution
  T1580: Calls to the provider's API cross the network only if they are made from inside it. # Cloud Infrastructure Discovery
  T1589: Mostly found in public sources, but names can be tested against the victim's own login and mail services. # Gather Victim Identity Information
  T1590: Registries answer much of it, but zone transfers, name guessing and route tracing reach the victim's servers. # Gather Victim Network Information
  T1592: Banners and fingerprints can be drawn from the hosts themselves, or looked up in others' records. # Gather Victim Host Information
  T1594: The requests cross the network where the victim hosts its own site, and not where a provider does. # Search Victim-Owned Websites
  T1598: Mail and visits to the lure cross the network, unless they stay with a hosted service or a private device. # Phishing for Information
  T1609: A command sent to a remote container API crosses the network. One through the local socket does not. # Container Administration Command
  T1610: A request to a remote container API and the image pull cross the network. A local start does not. # Deploy Container
  T1613: A cluster's API is asked over the network, and a local socket is not. # Container and Resource Discovery
  T1619: Calls to the storage API cross the network only if they are made from inside it. # Cloud Storage Object Discovery
  T1621: The repeated logins cross the network where the victim runs the portal, and not where a provider does. # Multi-Factor Authentication Request Generation
  T1649: Enrolment requests go to a certificate authority. Stored certificates are exported locally. # Steal or Forge Authentication Certificates
  T1665: Filters and redirectors work on the adversary's side, but can shape the connections that victims make. # Hide Infrastructure
  T1667: The flood crosses the network where the victim runs its own mail server. # Email Bombing
  T1669: Joining shows to a wireless sensor, and the new client's traffic to a wired one only once it talks. # Wi-Fi Networks
  T1684.002: Forged sender fields show where mail reaches a server of the victim's own. # Email Spoofing
  T1689: A weaker protocol version shows in the handshake. An older local interpreter does not. # Downgrade Attack
  # ICS
  T0800: The mode can be set by a protocol command or at the device, which then stops answering. # Activate Firmware Update Mode
  T0801: Polling controllers or a historian makes traffic. Watching an operator's screen does not. # Monitor Process State
  T0802: A script that sweeps controllers and servers makes traffic. One that sweeps the local disk does not. # Automated Collection
  T0811: A repository on another machine is read over the network, and a local one is not. # Data from Information Repositories
  T0813: An outcome, which shows where commands go unanswered for a time. # Denial of Control
  T0815: An outcome, which shows where reports stop for a time. # Denial of View
  T0816: The restart can be ordered by a protocol command, or at the device. # Device Restart/Shutdown
  T0821: New tasking usually comes in a download over the network, but a direct cable can bring it too. # Modify Controller Tasking
  T0826: An outcome, which shows where devices fall silent or report a stopped process. # Loss of Availability
  T0827: An outcome, which shows where reported values no longer follow commands. # Loss of Control
  T0829: An outcome, which shows where reports stop, but not where only the display fails. # Loss of View
  T0831: Changed commands and their effect show in the process values that devices report, unless those are forged. # Manipulation of Control
  T0832: False values can be sent over the network, or put on the display by the host. # Manipulation of View
  T0836: Set points are mostly written over the network, but can be changed at the panel. # Modify Parameter
  T0838: Alarm limits can be written over the network, or changed on the device. # Modify Alarm Settings
  T0858: The mode can be set by a protocol command, or by the key switch. # Change Operating Mode
  T0859: A remote login crosses the network, though it looks like its owner's. A console login does not. # Valid Accounts
  T0860: A radio link needs a sensor of its own. The wired network shows only what is passed on to it. # Wireless Compromise
  T0864: A visiting laptop shows once it joins the network, and not on a direct cable to a controller. # Transient Cyber Asset
  T0865: The message crosses the network, unless it stays with a hosted mail service. # Spearphishing Attachment
  T0871: A controller's functions can be called by protocol requests, or by software on the device. # Execution through API
  T0878: Blocked or forged alarm messages show in traffic. An alarm muted inside the device does not. # Alarm Suppression
  T0882: The information can leave over the network, or on a drive. # Theft of Operational Information
  T0889: The changed logic usually comes in a download over the network, but a direct cable can bring it too. # Modify Program
  T0892: The password can be changed through a management protocol, or at the device. # Change Credential
  T1693: Firmware can be pushed over the network, or loaded at the device. # Modify Firmware
  T1694: A default or built-in password can be used over the network, or at the device's panel. # Insecure Credentials
  T1695: A blocked Ethernet or wireless link falls silent. A serial line is outside the monitored network. # Block Communications

# It happens inside one machine, device or cloud service.
host:
  # Enterprise
  T1003: Secrets are read from the host's memory or files. # OS Credential Dumping
  T1005: Reading local files sends nothing. # Data from Local System
  T1006: The disk is read directly on the host. # Direct Volume Access
  T1007: Services are listed with local commands. # System Service Discovery
  T1010: Open windows are listed locally. # Application Window Discovery
  T1011: The data leaves by Bluetooth, mobile or another link that bypasses the monitored network. # Exfiltration Over Other Network Medium
  T1012: The registry is read locally. # Query Registry
  T1014: A rootkit hides things from its own host. Its control channel is another technique. # Rootkit
  T1016: Addresses and routes are read with local commands. # System Network Configuration Discovery
  T1021.007: The login goes to the cloud provider, and shows in that service's logs. # Cloud Services
  T1021.008: The provider's control plane opens the session, outside the machine's own network. # Direct Cloud VM Connections
  T1025: The drive is read on the host. # Data from Removable Media
  T1027: Content is disguised at rest or in memory. Moving it is another technique. # Obfuscated Files or Information
  T1033: The current user is read with local commands. # System Owner/User Discovery
  T1036: Files, tasks and processes are renamed or disguised on the host. # Masquerading
  T1037: The script is registered in the host's or the directory's settings. # Boot or Logon Initialization Scripts
  T1040: Listening sends nothing. Only the host shows that its interface captures. # Network Sniffing
  T1049: Open connections are listed with local commands. # System Network Connections Discovery
  T1052: The data leaves on a drive that someone carries. # Exfiltration Over Physical Medium
  T1053.003: A cron table is a local file. # Cron
  T1053.006: A timer is a local unit file. # Systemd Timers
  T1055: Code moves between processes of one machine. # Process Injection
  T1056: Keys and prompts are captured on the host. Sending them away is another technique. # Input Capture
  T1057: Processes are listed with local commands. # Process Discovery
  T1059: The interpreter runs on the host. The channel that feeds it commands is another technique. # Command and Scripting Interpreter
  T1068: A local flaw is exploited without traffic. # Exploitation for Privilege Escalation
  T1069.001: Local groups are listed on the host. # Local Groups
  T1069.003: The roles are listed inside the cloud service. # Cloud Groups
  T1070: Traces are removed from the host's files and history. # Indicator Removal
  T1074: Data is mostly gathered in a folder of the same host. # Data Staged
  T1078.004: The login goes from the adversary to the cloud provider, and shows in that service's logs. # Cloud Accounts
  T1082: A host's details are read with local commands. Asking from afar is a scan. # System Information Discovery
  T1083: Folders are listed on the host. Guessing a web server's paths is Wordlist Scanning. # File and Directory Discovery
  T1087.001: Local accounts are listed on the host. # Local Account
  T1087.004: The accounts are listed inside the cloud service. # Cloud Account
  T1091: The code travels on a drive that someone carries. # Replication Through Removable Media
  T1092: Commands travel on a drive that someone carries. # Communication Through Removable Media
  T1098: Keys, roles and groups change in an account store. Only their later use makes traffic of its own. # Account Manipulation
  T1106: A process calls its own operating system. # Native API
  T1110.002: Stolen hashes are cracked on one machine, with no login attempt. # Password Cracking
  T1111: Codes and card responses are captured on the host or the phone. # Multi-Factor Authentication Interception
  T1112: The registry is edited on the host in all but rare cases. # Modify Registry
  T1113: The screen is captured on the host. # Screen Capture
  T1114.001: The mail files are read on the host. # Local Email Collection
  T1114.003: The rule is set in the mail service, whose own logs show it. # Email Forwarding Rule
  T1115: The clipboard is read on the host. # Clipboard Data
  T1120: Attached devices are listed locally. # Peripheral Device Discovery
  T1123: The microphone is read on the host. # Audio Capture
  T1124: The time is nearly always read from the local clock. # System Time Discovery
  T1125: The camera is read on the host. # Video Capture
  T1127: A developer tool runs the code locally. # Trusted Developer Utilities Proxy Execution
  T1129: A process loads a library into its own memory. # Shared Modules
  T1134: Tokens are handled in the host's memory. # Access Token Manipulation
  T1136: The account is added to a local or cloud store. # Create Account
  T1137: Templates, add-ins and rules are planted in the application's settings. # Office Application Startup
  T1140: The payload is decoded on the host. # Deobfuscate/Decode Files or Information
  T1176: The extension is installed in a local program. What it then sends is another technique. # Software Extensions
  T1195: The product is altered before delivery and arrives like any other update. Only the installed code differs. # Supply Chain Compromise
  T1202: One local utility starts another. # Indirect Command Execution
  T1204.002: The file is opened on the host. Its delivery and its call home are other techniques. # Malicious File
  T1204.003: The image is started inside a cloud or container platform. # Malicious Image
  T1204.005: The library runs on the host. Its download looks like that of any other package. # Malicious Library
  T1211: The flaw that hides the activity is exploited on the host. # Exploitation for Stealth
  T1216: A signed local script starts the payload. # System Script Proxy Execution
  T1217: Bookmarks and history are local files. # Browser Information Discovery
  T1218: A signed local program starts the payload. Any download is Ingress Tool Transfer. # System Binary Proxy Execution
  T1220: A local utility runs the script in the style sheet. # XSL Script Processing
  T1222: Permissions are changed in the local file system. # File and Directory Permissions Modification
  T1480: The payload checks its surroundings on the host. # Execution Guardrails
  T1484: The policy is changed in the directory or tenant, whose own logs show it. # Domain or Tenant Policy Modification
  T1485: Files are overwritten or deleted where they lie. # Data Destruction
  T1489: The service is stopped by a local command. # Service Stop
  T1490: Backups and shadow copies are deleted locally. # Inhibit System Recovery
  T1495: The firmware is overwritten on the device. # Firmware Corruption
  T1496.004: The service is misused inside the cloud account. # Cloud Service Hijacking
  T1497: The checks for a sandbox read local facts. # Virtualization/Sandbox Evasion
  T1505.001: The procedure is stored and run inside the database. # SQL Stored Procedures
  T1505.002: The agent works inside the mail server. # Transport Agent
  T1505.005: The library is patched on the host. # Terminal Services DLL
  T1505.006: The bundle is installed in the hypervisor. # vSphere Installation Bundles
  T1518: Installed software is listed with local commands. # Software Discovery
  T1525: The image is altered in a registry or cloud account. # Implant Internal Image
  T1528: Tokens are taken from files, or granted inside a cloud service. # Steal Application Access Token
  T1529: The shutdown is a local command in most cases. # System Shutdown/Reboot
  T1531: Accounts are locked or deleted in their store. # Account Access Removal
  T1535: The resources are made in another region of the cloud account. # Unused/Unsupported Cloud Regions
  T1538: The adversary browses the provider's console, whose own logs show it. # Cloud Service Dashboard
  T1539: Cookies are mostly read from the browser's files or memory. # Steal Web Session Cookie
  T1542: Firmware or boot code is rewritten on the device. # Pre-OS Boot
  T1543: A service or daemon is defined in the host's settings. # Create or Modify System Process
  T1546: The trigger is stored in the host's settings. # Event Triggered Execution
  T1547: The autostart entry is a local key or file. # Boot or Logon Autostart Execution
  T1548: Sudo, setuid and their like are misused locally. # Abuse Elevation Control Mechanism
  T1552: Credentials are searched for in local files, keys and history. # Unsecured Credentials
  T1553: Signatures, marks and trust stores are handled on the host. # Subvert Trust Controls
  T1554: A program is patched on the host's disk. # Compromise Host Software Binary
  T1555: A password store is opened on the host. # Credentials from Password Stores
  T1556: The code or policy that checks logins is changed where it runs. # Modify Authentication Process
  T1558.005: The ticket cache is a local file. # Ccache Files
  T1559: Processes on one machine talk to each other. # Inter-Process Communication
  T1560: Files are packed on the host before anything is sent. # Archive Collected Data
  T1561: The disk is overwritten on the host. # Disk Wipe
  T1564: Files, windows and users are hidden on the host. # Hide Artifacts
  T1565.001: The data is altered where it is stored. # Stored Data Manipulation
  T1565.003: The program that shows the data is altered on the host. # Runtime Data Manipulation
  T1569: The service manager starts the program locally. # System Services
  T1574: Search paths or libraries are changed on the host. # Hijack Execution Flow
  T1578: Instances and snapshots are changed inside the cloud account. # Modify Cloud Compute Infrastructure
  T1600: The cipher settings are changed in the device's own software. # Weaken Encryption
  T1601: The operating system image is changed on the device. Copying it there is a transfer. # Modify System Image
  T1611: The escape passes from a container to the kernel beneath it. # Escape to Host
  T1612: The image is built on the container host. # Build Image on Host
  T1614: The place is mostly inferred from local language and time settings. # System Location Discovery
  T1620: Code is loaded within a process's own memory. # Reflective Code Loading
  T1622: The check for a debugger is local. # Debugger Evasion
  T1647: A local settings file is edited. # Plist File Modification
  T1648: The function runs inside the provider's platform. # Serverless Execution
  T1651: The provider's control plane hands the command to an agent in the machine. # Cloud Administration Command
  T1652: Drivers are listed locally. # Device Driver Discovery
  T1653: Sleep and shutdown settings are local. # Power Settings
  T1654: Logs are searched where they are kept. # Log Enumeration
  T1666: Accounts and subscriptions are rearranged inside the cloud service. # Modify Cloud Resource Hierarchy
  T1668: The adversary patches or locks down the host that it holds. # Exclusive Control
  T1671: The application is granted its rights inside the cloud service. # Cloud Application Integration
  T1673: Guests are listed on the hypervisor. # Virtual Machine Discovery
  T1674: Keystrokes are simulated on the host. # Input Injection
  T1675: The hypervisor passes the command to its guest without the network. # ESXi Administration Command
  T1677: The build system runs the altered job on its own runner. # Poisoned Pipeline Execution
  T1678: Waiting makes no traffic. # Delay Execution
  T1679: The payload skips certain local files. # Selective Exclusion
  T1680: Disks and volumes are listed locally. # Local Storage Discovery
  T1685: Security tools and logs are tampered with where they run. # Disable or Modify Tools
  T1686: The rules are changed on the host or device. The traffic that they then admit is another technique. # Disable or Modify System Firewall
  T1687: The flaw is exploited in the security product where it runs. # Exploitation for Defense Impairment
  T1688: The boot settings are local. # Safe Mode Boot
  T1690: The shell's history is switched off locally. # Prevent Command History Logging
  # ICS
  T0807: The commands run on the host. The session that brings them is another technique. # Command-Line Interface
  T0809: Files are overwritten or deleted where they lie. # Data Destruction
  T0820: The flaw is exploited in the device's own protections. # Exploitation for Evasion
  T0823: The interface is worked on the host. A remote desktop session is another technique. # Graphical User Interface
  T0828: A business outcome, which no message carries. # Loss of Productivity and Revenue
  T0834: A process calls its own operating system. # Native API
  T0835: The image of inputs and outputs is changed in the controller's own memory. # Manipulate I/O Image
  T0837: Protective functions are lost inside relays and controllers. # Loss of Protection
  T0840: Open connections are listed with local commands. # Network Connection Enumeration
  T0842: Listening sends nothing. # Network Sniffing
  T0847: The code travels on a drive that someone carries. # Replication Through Removable Media
  T0849: Files and programs are disguised on the host. # Masquerading
  T0851: A rootkit hides things from its own host or controller. # Rootkit
  T0852: The screen is captured on the host. # Screen Capture
  T0853: The interpreter runs on the host. # Scripting
  T0862: The product is altered before delivery. Only the installed code or device differs. # Supply Chain Compromise
  T0863: The user opens the thing on the host. Its delivery is another technique. # User Execution
  T0872: Traces are removed from the host's files. # Indicator Removal on Host
  T0873: The project file is altered on the engineering workstation. # Project File Infection
  T0874: Calls are redirected within a process. # Hooking
  T0877: The image of inputs and outputs is read in the controller's own memory. # I/O Image
  T0879: A physical outcome, which no message carries. # Damage to Property
  T0880: Safety functions are lost inside the safety system. # Loss of Safety
  T0881: The service is stopped by a local command. # Service Stop
  T0890: A local flaw is exploited without traffic. # Exploitation for Privilege Escalation
  T0893: Reading local files sends nothing. # Data from Local System
  T0894: A signed local program starts the payload. # System Binary Proxy Execution
  T0895: The host runs code from an inserted drive or image. # Autorun Image
  T1695.001: The serial port is held on the host or converter, outside the monitored network. # Serial COM

# It happens on the adversary's or a third party's systems, or between people.
off_network:
  # Enterprise
  T1195.003: Hardware is altered before it reaches the victim. # Compromise Hardware Supply Chain
  T1566.004: A telephone call does not use the monitored network. # Spearphishing Voice
  T1583: Servers and domains are rented elsewhere. Later traffic to them belongs to the technique that uses them. # Acquire Infrastructure
  T1584: The systems that are taken over belong to third parties. # Compromise Infrastructure
  T1585: The accounts are opened with outside providers. # Establish Accounts
  T1586: The accounts are taken over at outside providers. # Compromise Accounts
  T1587: Malware and certificates are made on the adversary's machines. Their later use is another technique. # Develop Capabilities
  T1588: The adversary fetches tools for itself. Bringing them to a victim is Ingress Tool Transfer. # Obtain Capabilities
  T1589.001: Leaked credentials are bought or searched for elsewhere. # Credentials
  T1589.003: Staff names are read from public pages and social media. # Employee Names
  T1590.001: Registrars and public records hold a domain's details. # Domain Properties
  T1591: Facts about the organisation come from filings, news and social media. # Gather Victim Org Information
  T1593: The searches go to third parties' sites. # Search Open Websites/Domains
  T1596: The queries go to registries and scan databases, never to the victim. # Search Open Technical Databases
  T1597: The data is bought or read in private sources. # Search Closed Sources
  T1598.004: A telephone call does not use the monitored network. # Spearphishing Voice
  T1606: Cookies and tokens are forged on the adversary's side with a stolen key. Using them is another technique. # Forge Web Credentials
  T1608: Payloads are placed on the adversary's servers before any victim asks for them. # Stage Capabilities
  T1650: Access is bought from another criminal. # Acquire Access
  T1657: The money moves through banks, exchanges or a ransom payment. # Financial Theft
  T1681: The adversary reads vendors' reports on its own systems. # Search Threat Vendor Data
  T1682: The questions go from the adversary to a public service. # Query Public AI Services
  T1683: Lures are written or generated on the adversary's side. # Generate Content
  T1684: The deception works on a person. A message that carries it is Phishing. # Social Engineering
  # ICS
  T0887: The adversary listens to radio signals with its own receiver. # Wireless Sniffing
