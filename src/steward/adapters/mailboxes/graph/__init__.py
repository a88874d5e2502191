"""A Microsoft 365 or Outlook.com mailbox, through Microsoft Graph."""
